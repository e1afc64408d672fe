"""Boxes, their TBRR relations, and indexes over them."""
