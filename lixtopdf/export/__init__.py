"""Records and document structure as files."""
