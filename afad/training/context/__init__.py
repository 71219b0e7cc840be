"""The context network: its layers, its batches, its training and its export."""
