"""The wrapper language: its model, its XML and its wording."""
