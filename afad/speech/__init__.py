"""The two rewritings that change letters, for speech: missing hamzas and numbers."""
