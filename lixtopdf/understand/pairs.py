"""Key-value pairs: a label with its short value."""

from dataclasses import replace
from functools import partial

from lixtopdf.understand import vocabulary
from lixtopdf.understand.element import Role
from lixtopdf.understand.passages import Passage, ends_sentence, key_of, same_size
from lixtopdf.understand.rows import Row

# In words: a longer value is a sentence with a lead-in.
_LONGEST_VALUE = 12
_LONGEST_KEY = 4
# In font sizes: how far from its label a value stands.
_KEY_REACH = 12.0


def find_keys(passages: list[Passage]) -> None:
    """Mark the paragraphs that are a label, a colon and a short value."""
    for passage in passages:
        if passage.role is Role.PARAGRAPH and (key := key_of(passage.text)):
            words = passage.text.count(" ") - key.count(" ")
            if words <= _LONGEST_VALUE and not (words > 3 and ends_sentence(passage.text)):
                passage.role, passage.key = Role.KEY_VALUE, key


def with_pairs(passages: list[Passage]) -> list[Passage]:
    """Join each label that has no colon to the short value beside it."""
    kept: list[Passage] = []
    for passage in passages:
        label = kept[-1] if kept else None
        if label and _is_label_of(label, passage):
            kept[-1] = _joined(label, passage)
        elif label and _are_labels_of(label, passage):
            rows = zip(label.rows, passage.rows, strict=True)
            kept[-1:] = [_joined(_alone(left), _alone(right)) for left, right in rows]
        else:
            kept.append(passage)
    return kept


def _alone(row: Row) -> Passage:
    return replace(Passage.of([row]), text=row.text)


def _joined(label: Passage, value: Passage) -> Passage:
    label.role, label.key = Role.KEY_VALUE, label.text.rstrip(" :：")
    label.text += " " + value.text
    label.take(value)
    return label


def _is_label_of(label: Passage, value: Passage) -> bool:
    if not (label.role is value.role is Role.PARAGRAPH and len(label.rows) == 1):
        return False
    left, right = label.rows[0], value.rows[0]
    return (
        left.style.bold > right.style.bold
        and not value.is_prose
        and not key_of(value.text)
        and _leads_to(left, right, _KEY_REACH)
    )


def _are_labels_of(labels: Passage, values: Passage) -> bool:
    """Whether a stack of labels, known by their wording, has a value beside each."""
    return (
        labels.role is values.role is Role.PARAGRAPH
        and len(labels.rows) == len(values.rows) > 1
        and all(map(partial(_leads_to, reach=2 * _KEY_REACH), labels.rows, values.rows))
        and vocabulary.are_labels([row.text for row in labels.rows])
    )


def _leads_to(left: Row, right: Row, reach: float) -> bool:
    return (
        len(left.words) <= _LONGEST_KEY
        and any(map(str.isalpha, left.text))
        and same_size(left.size, right.size)
        and abs(left.baseline - right.baseline) < left.size / 4
        and 0 < right.start - left.end < reach * left.size
    )
