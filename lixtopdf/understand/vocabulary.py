"""The general words and marks by which a reader knows a caption, a list item or a page number."""

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files

from lixtopdf.concepts.ontology import builtin

_WORDS = tomllib.loads((files("lixtopdf.resources") / "layout-words.toml").read_text("utf-8"))

HEADINGS = frozenset[str](_WORDS["heading"])
JOINING = frozenset[str](_WORDS["joining"] + _WORDS["conjunction"])
CONJUNCTIONS = frozenset[str](_WORDS["conjunction"])
COMPOUND_FIRST = frozenset[str](_WORDS["compound"]["first"])
PREFIXES = frozenset[str](_WORDS["compound"]["closed"])
KOREAN_ENDINGS = tuple[str, ...](_WORDS["korean-ending"])
FUNCTIONS = frozenset[str](_WORDS["mathematics"]["functions"])
LATEX: dict[str, str] = _WORDS["mathematics"]["symbols"]
COMPOUND_LAST = frozenset[str](_WORDS["compound"]["last"])


def _any_of(words: Iterable[str]) -> str:
    return "(?i:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


_ROMAN = r"(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3})"
_LABEL_NUMBER = r"(?:[A-Z]{0,3}[-–.]?\d+(?:[-–.]\d+)*[a-zA-Z]?|[IVX]+\b|[A-Z]\b)"
_CAPTION_KINDS = {word: kind for kind, words in _WORDS["caption"].items() for word in words}

CAPTION = re.compile(
    rf"[\[<〈【]?({_any_of(_CAPTION_KINDS)})(?:\.?\s*{_LABEL_NUMBER}[\]>〉】]?|(?=[.:]\s))"
)
NOTE = re.compile(rf"[※*]?\s*{_any_of(_WORDS['note'])}\s*[:：.]")
DIVISION = re.compile(rf"{_any_of(_WORDS['division'])}\s+{_LABEL_NUMBER}|第\s*\w{{1,3}}\s*[章節节]")
PAGE_NUMBER = re.compile(
    rf"[-–—\[(|\s]*(?:{_any_of(_WORDS['page'])}[.:|]?\s*)?"
    rf"(?:(?:[A-Z]{{1,2}}[-–]|\d{{1,2}}\s?[-–]\s?)?\d{{1,5}}|(?i:{_ROMAN}))"
    rf"(?:\s*(?:/|{_any_of(_WORDS['of'])})\s*\d{{1,4}})?[-–—\])|\s页頁]*"
)
# Symbol fonts put their bullets in the private use area.
BULLET = re.compile("[•‣⁃∙·→⇒ㅇ・\u2580-\u2775\u2794-\u27bf\u2b00-\u2bff\ue000-\uf8ff\ufffd]")
DASH = re.compile(r"[-–—−*+»>o§]")
ENUMERATOR = re.compile(
    rf"(?:\((?=\w+\)))?(?:\d{{1,3}}|[a-zA-Z]|(?i:{_ROMAN})|[가나다라마바사])[.)]|\[\d{{1,3}}\]|[①-⒛]"
)
SECTION_NUMBER = re.compile(r"(?:[1-9]\d?|[A-Z](?=\.\d))(?:\.\d{1,2})*\.?(?!\S)")
NOTE_MARK = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[*∗†‡]+|[§¶]+(?![§¶]|\s?\d)|\d{1,3}\)?(?=\s|[A-Z])")
LETTER = r"[^\W\d_⁰¹²³⁴⁵⁶⁷⁸⁹]"
# The fonts in which TeX sets large delimiters and operators.
EXTENSION_FONT = re.compile(r"(?i)^(?:CM|TX|PX|MT)EX|MathExtension")
TYPED_RULE = re.compile(r"[-_=—─*][-_=—─* ]{4,}")
SENTENCE_END = re.compile(r"[.!?:。！？؟][\"'”’»«)\]」』]*[\d⁰¹²³⁴⁵⁶⁷⁸⁹,*†]*$")


def are_labels(texts: list[str]) -> bool:
    """Whether most of several texts are different labels of a form, such as "Due date"."""
    return 2 * len({text for text in texts if builtin().labels_of(text)}) > len(texts) > 1


def caption_kind(text: str) -> str | None:
    """Say what a text that opens like a caption describes: "table", "figure" or "other".

    A sentence that merely starts with a reference ("Table 2 shows") is no caption.
    """
    label = CAPTION.match(text)
    if label is None:
        return None
    rest = text[label.end() :].lstrip()
    if rest[:1].islower() or rest[:1] in (",", ")", ";"):
        return None
    return _CAPTION_KINDS.get(label[1].lower())
