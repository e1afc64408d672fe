"""Whether the outermost pattern's records come anywhere, or take whole pages as forms do."""

from dataclasses import replace

from lixtopdf.extract.drafts import Draft
from lixtopdf.extract.fields import is_labelled
from lixtopdf.extract.search import places_of
from lixtopdf.extract.spatial import label_hits
from lixtopdf.induce.labels import is_plain_label
from lixtopdf.induce.propose.marks import item_at
from lixtopdf.induce.propose.rates import occurs_once
from lixtopdf.induce.sample import Instance, Marked
from lixtopdf.induce.trials import Trial, distinct_values
from lixtopdf.wrapper.conditions import HasText
from lixtopdf.wrapper.examples import Mark

# A look-alike with this share of the evidence for its other fields is a record. Of three that
# the one example has, one may be optional.
_SOUND = 0.65
# Look-alikes that have less than this share of their values to themselves are parts of one form.
_OWN = 0.7
# In points: keys that are this near to one height stand in the same place on their pages.
_SAME_PLACE = 30
# In fields, or records: so many in a row, or in a list, are no accident.
_SEVERAL = 3
# A label of this weight in a row is what the row is known by.
_KNOWN_BY = 0.9


def repeats(trial: Trial) -> bool:
    plan, examples = trial.plans[0], trial.sample.positives(0)
    if (anchor := plan.anchor) is None:
        return False
    pages = [i.values[anchor.key].sheet for i in examples if anchor.key in i.values]
    if len(set(pages)) < len(pages):
        return True
    if len(examples) == 1 and _is_a_click_on_a_form(examples[0]):
        return False
    drafts = trial.records(0)
    sound = [draft for draft in drafts if trial.soundness(draft) >= _SOUND]
    if len(examples) == 1 and not anchor.cross and _share_their_values(sound):
        return False
    flat, one_row = len(trial.plans) == 1, len(anchor.fields) == len(trial.patterns[0].fields)
    headed = any(learnt.headings for learnt in plan.filters)
    if flat and one_row and headed and len(anchor.fields) >= _SEVERAL:
        return True
    if one_row and len(drafts) == 1 and len(anchor.fields) < _SEVERAL and _opens_a_list(trial):
        return True
    if flat and not one_row:
        sound = [draft for draft in sound if len(draft.values) >= _OWN * len(examples[0].values)]
    sound = [draft for draft in sound if not trial.is_barren(draft)]
    if len(sound) < 2 or 2 * len(sound) < len(drafts):
        return False
    if flat and one_row and len(anchor.fields) < _SEVERAL and not headed:
        return len(sound) >= _SEVERAL and not _head_their_pages(sound)
    titles = len(examples) > 1 and not flat
    return not _head_their_pages(sound) or (one_row and (titles or _may_start_anywhere(trial)))


def lacks_its_label(listed: Trial, form: Trial) -> bool:
    """Whether most of a key's look-alikes lack the label that it has in the one example."""
    anchor, sheets = listed.plans[0].anchor, list(listed.sample.sheets())
    key = next(f for f in form.patterns[0].fields if anchor and f.name == anchor.key)
    if not (key.locators and is_labelled(key.locators[0])):
        return False
    own = max(places_of(key.locators[0]), key=lambda place: place.weight)
    if own.y != ("overlap",) or not is_plain_label(own.label):
        return False
    anywhere = replace(own, under="")
    return 2 * sum(len(label_hits(anywhere, sheet)) for sheet in sheets) < len(listed.found(0))


def _is_a_click_on_a_form(example: Instance) -> bool:
    """A few clicks say too little about a row: every line of a form looks like the next."""

    def is_once(value: Marked) -> bool:
        page = value.sheet.page
        item = item_at(page, Mark(page.number, page.to_display(value.first)))
        return occurs_once(example.book.document, page, item)

    return example.partial and all(map(is_once, example.values.values()))


def _share_their_values(drafts: list[Draft]) -> bool:
    """Whether look-alikes are parts of one form, each of which finds that form's values."""
    if len(drafts) < 2:
        return False
    first, *others = (draft.values for draft in drafts)
    common = [name for name, value in first.items() if all(o.get(name) == value for o in others)]
    count = sum(len(draft.values) for draft in drafts)
    shared = len(common) > 1 or (bool(common) and len(drafts) <= _SEVERAL)
    return shared or distinct_values(drafts) < _OWN * count


def _opens_a_list(trial: Trial) -> bool:
    """Whether the sample's one record is a title, in mid-page and right above its children."""
    (draft,), match = trial.records(0), trial.found(0)[0].scope.match
    if not (match and draft.children) or any(
        f.locators[0].part for f in trial.patterns[0].fields if f.locators
    ):
        return False
    child, sheet = draft.children[0], match.spot.sheet
    between = sheet.between(draft.place[1], child.place[1])
    above = sheet.between(0, draft.place[1])
    return child.page == draft.page and len(between) <= 2 and len(above) > _SEVERAL


def _head_their_pages(drafts: list[Draft]) -> bool:
    heights = [draft.place[1] for draft in drafts]
    one_each = len({draft.page for draft in drafts}) == len(drafts)
    return one_each and max(heights) - min(heights) < _SAME_PLACE


def _may_start_anywhere(trial: Trial) -> bool:
    """A title on every page is the page's, unless it has a label. Another is a section's."""
    labelled = any(
        isinstance(c, HasText) and c.weight >= _KNOWN_BY and any(map(str.isalpha, c.has))
        for c in trial.plans[0].filters[0].filter.conditions
        if getattr(c, "of", "") not in ("above", "below")
    )
    filled = {draft.page for draft in trial.records(len(trial.plans) - 1)}
    return labelled or not filled <= {one.draft.page for one in trial.found(0)}
