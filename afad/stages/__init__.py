"""The stages that propose readings for a word. Each is a `Stage`; a ranker picks among them."""
