"""Induction: examples in, wrapper out."""
