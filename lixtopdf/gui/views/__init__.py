"""The widgets. Each shows the model and passes the user's wishes on to it."""
