"""The state of the window and everything that can be done to it, without widgets."""
