"""Reading pictures of text. Only this package needs the extra `ocr`."""
