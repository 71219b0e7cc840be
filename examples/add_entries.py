"""Teach names and a phrase. They apply at once, with clitics and the right endings."""

from pathlib import Path

from afad import Diacritizer

# Without user_db, entries go to your own lexicon and serve every later run.
afad = Diacritizer(user_db=Path("example-lexicon.sqlite"))

afad.add_entry("عَمَّان", pos="proper_noun")
print(afad.diacritize("مررت بدمشق وبعمان"))

# A final sukun says that a name never changes.
afad.add_entry("كُورُولْيُوفْ")
print(afad.diacritize("كتبت لكوروليوف رسالة"))

afad.add_entry("رَأْسُ الْخَيْمَةِ")
print(afad.diacritize("أقمنا برأس الخيمة"))

for entry in afad.user_lexicon.entries():
    print(entry.diacritized, entry.pos or "")
