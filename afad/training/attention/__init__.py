"""The letter-level attention models of Mijlad et al.: their layers, examples and training."""
