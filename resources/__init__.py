"""The schema, vocabulary, icons and sample that ship with lixtopdf."""
