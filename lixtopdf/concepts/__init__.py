"""Kinds of value and of label, and the conversion of values to numbers and dates."""
