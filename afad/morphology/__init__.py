"""Word structure: clitics around a stem, and a stem as a root in a pattern."""
