"""Correct words, see how far each correction reaches, and undo one."""

from pathlib import Path

from afad import Diacritizer

# Without user_db, corrections go to your own lexicon and serve every later run.
afad = Diacritizer(user_db=Path("example-lexicon.sqlite"))

# An ambiguous word keeps its correction in this context, and leaves other sentences alone.
afad.correct("رأيت العلم أمس", 1, "الْعَلَمَ")
print(afad.diacritize("رأيت العلم أمس"))
print(afad.diacritize("طلب العلم فريضة"))

# A name is learned for every sentence, whatever its clitics.
correction = afad.correct("اتصلت بتشرنوخين", 1, "بِتْشِرْنُوخِينْ")
print(afad.diacritize("وصل تشرنوخين صباحا"))

afad.user_lexicon.undo(correction.id)
print(*afad.corrected_sentences(), sep="\n")
