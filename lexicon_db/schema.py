"""The tables of the shipped lexicon.

Readings are blobs of one label a letter and tags are bit sets; afad gives both their meaning.
"""

from sqlalchemy import Column, Float, ForeignKey, Integer, LargeBinary, MetaData, Table, Text

FORMAT_VERSION = 1

metadata = MetaData()

closed_words = Table(
    "closed_words",
    metadata,
    Column("spelling", Text, index=True),
    Column("reading", LargeBinary),
    Column("tags", Integer),
    Column("frequency", Float),
    Column("prefix_length", Integer),
    Column("suffix_length", Integer),
    Column("lemma", Text),
    Column("pos", Text),
    comment="Particles, pronouns and the like, in every form that their clitics give them.",
)

clitics = Table(
    "clitics",
    metadata,
    Column("side", Text),
    Column("spelling", Text),
    Column("reading", LargeBinary),
    Column("needs", Integer),
    Column("adds", Integer),
    Column("frequency", Float),
    comment="Prefixes and suffixes, with the tags that a stem needs to take them.",
)

endings = Table(
    "endings",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("packed", LargeBinary),
    comment="Sets of last labels that stems can take, each label with its tags.",
)

roots = Table(
    "roots",
    metadata,
    Column("root", Text, primary_key=True),
    Column("families", LargeBinary),
    sqlite_with_rowid=False,
    comment="Roots, with the families of patterns that each can fill.",
)

templates = Table(
    "templates",
    metadata,
    Column("spelling", Text, primary_key=True),
    Column("root_rules", Text),
    sqlite_with_rowid=False,
    comment="Bare patterns. A rule gives each radical as a letter or as a position.",
)

patterns = Table(
    "patterns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("template", ForeignKey("templates.spelling"), index=True),
    Column("family", Integer),
    Column("reading", LargeBinary),
    Column("endings", ForeignKey("endings.id")),
    Column("name", Text),
    Column("lemma", Text),
    Column("frequency", Float),
    comment="The ways to vocalize a template. `lemma` is the pattern of the dictionary form.",
)

lexemes = Table(
    "lexemes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("lemma", Text),
    Column("root", Text),
)

stems = Table(
    "stems",
    metadata,
    Column("key", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("spelling", Text),
    Column("reading", LargeBinary),
    Column("endings", ForeignKey("endings.id")),
    Column("lexeme", ForeignKey("lexemes.id")),
    Column("pattern", ForeignKey("patterns.id")),
    Column("frequency", Integer),
    sqlite_with_rowid=False,
    comment="Attested stems and proper nouns, under a key without hamzas; `spelling` is null"
    " where it equals the key. The frequency is per ten billion words.",
)

words = Table(
    "words",
    metadata,
    Column("spelling", Text, primary_key=True),
    Column("lemma", Text),
    Column("readings", LargeBinary),
    Column("facts", LargeBinary),
    sqlite_with_rowid=False,
    comment="Words of the corpus, with their counted readings and their stored analyses.",
)
