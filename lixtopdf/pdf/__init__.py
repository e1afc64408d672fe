"""Reading PDF files: the only package that imports PyMuPDF."""
