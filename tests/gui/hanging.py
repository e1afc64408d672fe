import time

from lixtopdf.batch.serve import watchdog


def hang():
    """Do in a worker what a page does that the reader never finishes."""
    watchdog.renew()
    time.sleep(60)
