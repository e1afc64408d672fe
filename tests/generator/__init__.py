"""Seeded families of PDF documents, with their right answers and marks."""
