"""Proposes examples: what a click takes and where it goes, and the marks for a whole document."""
