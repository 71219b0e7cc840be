"""Builds what afad ships: the networks, with PyTorch, and the lexicon."""
