"""What the worker processes do for the window. Nothing here imports Qt."""
