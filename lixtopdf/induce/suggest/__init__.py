"""Suggests the marks for a whole document, from which the learner makes a wrapper.

The records are taken to be the list that holds the most data. The titles of its sections, and the
labelled values outside it, become the patterns around it. Other documents of the family show which
text is the template's, and are where the wrapper is put to the test.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lixtopdf.errors import ExampleError
from lixtopdf.induce.propose.listing import Listing
from lixtopdf.induce.suggest.counterparts import counterpart
from lixtopdf.induce.suggest.family import Excerpt, excerpt, witnesses_of, worth_of
from lixtopdf.induce.suggest.form import form_of
from lixtopdf.induce.suggest.lists import lists_in
from lixtopdf.induce.suggest.sections import titles_of
from lixtopdf.induce.suggest.teaching import Key, corrected, graded
from lixtopdf.induce.suggest.trial import Trial
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.examples import Examples

LISTS_TRIED = 2
"""If the richest list is learnt badly, the next is tried."""
HARMLESS = 0.02
"""The agreement that a list may lose by being put inside another pattern."""
FITTING = 0.7
"""The agreement that the pattern of the sections must have with their titles."""


def suggest(documents: Mapping[str, Document]) -> Examples:
    """Return examples in the first of the documents, and in others where they differ from it."""
    name = next(iter(documents))
    sample = excerpt(name, documents[name])
    witnesses = list(witnesses_of(sample, documents))
    if found := _main_list(documents, sample, witnesses):
        trial, listing = found
        keys = [sample.key(listing)]
        keys += [w.key(own) for w in witnesses if (own := counterpart(listing, trial, w))]
        trial = corrected(trial, keys)
        if titles := titles_of(listing, sample.pages):
            trial = _nested(trial, "group", titles, keys)
        if form := form_of(documents[name], sample, listing, witnesses):
            trial = _nested(trial, "document", form, keys)
        return trial.examples
    if form := form_of(documents[name], sample, None, witnesses):
        for part in (form, form.only(list(form.wordings)[: (len(form.wordings) + 1) // 2])):
            if learnt := Trial(documents).inside("document", part):
                return learnt.examples
    raise ExampleError(f"{name} has no list and no labelled values to suggest: mark some")


def _main_list(
    documents: Mapping[str, Document], sample: Excerpt, witnesses: Sequence[Excerpt]
) -> tuple[Trial, Listing] | None:
    """Of the richest lists, return the one of which a first wrapper gives back the most."""
    worths = ((worth_of(listing, witnesses), listing) for listing in lists_in(sample.pages))
    best, most = None, -1.0
    for worth, listing in sorted(worths, key=lambda found: -found[0])[:LISTS_TRIED]:
        if worth <= most:
            break
        one_row = replace(listing, rows=listing.models()[:1])
        if trial := Trial(documents).inside("row", listing) or Trial(documents).inside(
            "row", one_row
        ):
            agreement = graded(trial, trial.parts[0], [sample.key(listing)]).agreement
            # Corrections mend the rest of a list that is half right.
            if (explained := worth * min(1, 2 * agreement)) > most:
                best, most = (trial, listing), explained
    return best


def _nested(trial: Trial, name: str, outer: Listing, keys: Sequence[Key]) -> Trial:
    """Put a trial inside another pattern, if that is learnt well and does the list no harm."""
    if (nested := trial.inside(name, outer)) is None:
        return trial
    own = keys[0]._replace(listing=outer)
    if outer.repeats:
        fits = graded(nested, nested.parts[0], [own]).agreement >= FITTING
    else:
        fits = not nested.has_barren_parent(own.document, own.pages)
    before, after = (graded(one, trial.parts[-1], keys).agreement for one in (trial, nested))
    return nested if fits and after >= before - HARMLESS else trial
