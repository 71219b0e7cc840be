"""afad's databases: their schemas and queries. This package imports nothing from afad."""
