"""The logical structure of a document: roles, reading order, hierarchy and tables."""
