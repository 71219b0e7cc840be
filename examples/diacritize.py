"""Restore the marks of a text, of many texts, and look at one word."""

from afad import Diacritizer, analyze, diacritize

print(diacritize("ذهب الولد إلى المدرسة"))

# Marks that you type stay, and steer the rest.
print(diacritize("كُتب الدرس"))

# One Diacritizer reads any number of texts, lazily and in batches.
for line in Diacritizer().diacritize_many(["السلام عليكم", "شكرا جزيلا"]):
    print(line)

(word,) = analyze("وبالمدرسة")
print(word.diacritized, word.prefix, word.stem, word.root, word.stage)
