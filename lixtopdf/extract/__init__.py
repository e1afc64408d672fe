"""Replay: a wrapper and a document in, records and problems out."""
