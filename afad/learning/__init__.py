"""What users teach: entries, corrections, and the phrases in which corrections hold."""
