"""What proofreading in the terminal and in the browser have in common.

A choice is kept in the user lexicon, not in the text. So the result is always what `afad
diacritize` gives, in any style, and stopping at any moment loses nothing.
"""
