"""The proofreading page and the JSON API behind it. The server keeps no state of its own."""
