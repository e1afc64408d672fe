"""A document whose every page gets the full time limit."""

from lixtopdf.batch.serve import watchdog
from lixtopdf.layout.document import Document
from lixtopdf.layout.page import Page


class WatchedDocument(Document):
    _current = 0

    def page(self, number: int) -> Page:
        if number != self._current:
            self._current = number
            watchdog.renew()
        return super().page(number)
