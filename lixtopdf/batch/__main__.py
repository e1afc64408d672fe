"""What a worker's child process runs."""

from lixtopdf.batch.serve import serve

serve()
