"""Builds the shipped lexicon from its sources. `build.build_lexicon` runs every step."""
