"""Arabic script: tokens, the reading codec and the writer. Nothing here needs a lexicon."""
