"""The tables of a user's lexicon. They hold only text, so that they outlive any model."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

FORMAT_VERSION = 1

metadata = MetaData()

state = Table(
    "afad_state",
    metadata,
    Column("format", Integer, nullable=False),
    Column("revision", Text, nullable=False),
    comment="One row. Every write draws a new revision, by which readers notice it.",
)

entries = Table(
    "afad_entries",
    metadata,
    Column("form", Text, primary_key=True),
    Column("diacritized", Text, nullable=False),
    Column("pos", Text),
    Column("root", Text),
    Column("pattern", Text),
    sqlite_with_rowid=False,
    comment="`diacritized` is as typed; `form` is the same however the marks were typed.",
)

corrections = Table(
    "afad_corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("text", Text, nullable=False),
    Column("word", Integer),
    Column("diacritized", Text, nullable=False),
    sqlite_autoincrement=True,
    comment="A sentence and one of its words, or with no word the whole sentence as proofread.",
)

rules = Table(
    "afad_rules",
    metadata,
    Column("is_phrase", Boolean, nullable=False),
    Column("key", Text, nullable=False),
    Column("diacritized", Text, nullable=False),
    Column("pos", Text),
    Column("cues", Text),
    Column("entry", ForeignKey(entries.c.form, ondelete="CASCADE"), index=True),
    Column("correction", ForeignKey(corrections.c.id, ondelete="CASCADE"), index=True),
    Index("afad_rules_by_key", "is_phrase", "key"),
    comment="The stems and phrases that entries and corrections teach, under their lookup keys.",
)
