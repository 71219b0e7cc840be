"""The rankers, which pick one of each word's readings: the context network and the HMM."""
