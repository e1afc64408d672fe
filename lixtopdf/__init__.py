"""Click a record in a PDF, get every record of every similar PDF."""
