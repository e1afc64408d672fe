"""Wrappers as XML files."""

import re
from collections import defaultdict
from dataclasses import replace
from importlib.resources import files
from os import PathLike
from typing import Any

from lxml import etree

from lixtopdf.errors import LixtoError, WrapperError
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.elements import members, spell, tag_of, variants
from lixtopdf.wrapper.examplefile import read_limited
from lixtopdf.wrapper.examples import Example, Examples, Mark
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.validity import faults

VERSION = "1"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Element = etree._Element


def load(path: str | PathLike[str]) -> Wrapper:
    """Read a wrapper, or raise a WrapperError that names the file, the line and the cause."""
    data = read_limited(path, WrapperError)
    try:
        return loads(data)
    except WrapperError as error:
        raise WrapperError(f"{path}: {error}", error.line) from None


def loads(data: bytes) -> Wrapper:
    """Read a wrapper's XML, or raise a WrapperError that names the line and the cause."""
    root = _parse(data)
    lines: dict[int, int | None] = {}
    wrapper: Wrapper = _build(Wrapper, root, lines)
    for rule, fault in faults(wrapper):
        raise _at(lines.get(id(rule)), fault)
    learnt = tuple((root.findtext("learnt") or "").split())
    return replace(wrapper, examples=_read_examples(root, wrapper), learnt=learnt)


def dumps(wrapper: Wrapper) -> bytes:
    """Return a wrapper's XML, in UTF-8."""
    root = to_element(wrapper, version=VERSION)
    if wrapper.examples.examples:
        _write_examples(etree.SubElement(root, "examples"), wrapper.examples)
    if wrapper.learnt:
        etree.SubElement(root, "learnt").text = " ".join(wrapper.learnt)
    return etree.tostring(root, pretty_print=True, encoding="UTF-8", xml_declaration=True)


def to_element(rule: object, **leading: str) -> Element:
    """Write a part of a wrapper without its defaults, after any leading attributes."""
    element = etree.Element(tag_of(type(rule)), leading)
    for member in members(type(rule)):
        value = getattr(rule, member.name)
        if value == member.default:
            continue
        if member.is_element:
            element.extend([to_element(child) for child in member.children(rule)])
        else:
            element.set(member.attribute, _legal(spell(value)))
    return element


def _legal(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text)


def _at(line: int | None, cause: str) -> WrapperError:
    return WrapperError(f"line {line}: {cause}" if line else cause, line)


def _schema() -> etree.XMLSchema:
    source = files("lixtopdf.resources") / "wrapper.xsd"
    return etree.XMLSchema(etree.XML(source.read_bytes()))


def _parse(data: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise _at(error.lineno, f"this is not well-formed XML: {error.msg}") from None
    if root.getroottree().docinfo.doctype:
        raise _at(1, "a wrapper may not have a DOCTYPE or entities")
    if root.tag != "wrapper":
        raise _at(root.sourceline, f"this is not a wrapper: its root element is <{root.tag!s}>")
    if (version := root.get("version", VERSION)) != VERSION:
        cause = f"the wrapper has format version {version}, and this lixtopdf reads {VERSION}"
        raise _at(root.sourceline, cause)
    if not (schema := _schema()).validate(root):
        first = schema.error_log[0]
        raise _at(first.line, " ".join(first.message.split()))
    return root


def _build(cls: type, element: Element, lines: dict[int, int | None]) -> Any:
    """Make a part of a wrapper from its element, and note its line in `lines` under its id."""
    given: dict[str, object] = {}
    for member in members(cls):
        if not member.is_element:
            if (text := element.get(member.attribute)) is not None:
                given[member.name] = member.parse(text)
            continue
        kinds = {tag_of(variant): variant for variant in variants(member.kind)}
        children = [_build(kinds[str(c.tag)], c, lines) for c in element.iterchildren(*kinds)]
        wanted = f"<{tag_of(member.kind)}>"
        if member.required and not children:
            raise _at(element.sourceline, f"<{tag_of(cls)}> needs a {wanted}")
        if not member.many and len(children) > 1:
            raise _at(lines[id(children[1])], f"<{tag_of(cls)}> takes only one {wanted}")
        if children:
            given[member.name] = tuple(children) if member.many else children[0]
    try:
        rule = cls(**given)
    except (LixtoError, ValueError) as error:
        raise _at(element.sourceline, str(error)) from None
    lines[id(rule)] = element.sourceline
    return rule


def _read_examples(root: Element, wrapper: Wrapper) -> Examples:
    fields_of = {level.name: level.fields for level in wrapper.levels}
    examples = []
    for element in root.iterfind("examples/example"):
        pattern = element.attrib["pattern"]
        marks = defaultdict(list)
        for mark in element:
            if (field := mark.attrib["field"]) not in fields_of.get(pattern, ()):
                cause = f'an example marks "{field}", which is no field of a pattern "{pattern}"'
                raise _at(mark.sourceline, cause)
            box = Box(*map(float, mark.attrib["box"].split()))
            marks[field].append(Mark(int(mark.attrib["page"]), box))
        examples.append(
            Example(
                pattern,
                {field: tuple(pieces) for field, pieces in marks.items()},
                element.attrib["document"],
                reject=element.get("reject") == "yes",
                partial=element.get("partial") == "yes",
            )
        )
    hashes = {d.attrib["name"]: d.attrib["sha256"] for d in root.iterfind("examples/document")}
    return Examples(wrapper.levels, tuple(examples), hashes)


def _write_examples(parent: Element, examples: Examples) -> None:
    for name, digest in examples.hashes.items():
        etree.SubElement(parent, "document", name=_legal(name), sha256=digest)
    for example in examples.examples:
        element = etree.SubElement(
            parent, "example", pattern=_legal(example.pattern), document=_legal(example.document)
        )
        for flag, holds in (("reject", example.reject), ("partial", example.partial)):
            if holds:
                element.set(flag, "yes")
        for field, marks in example.fields.items():
            for mark in marks:
                box = spell(tuple(round(float(edge), 2) for edge in mark.box))
                etree.SubElement(element, "mark", field=_legal(field), page=str(mark.page), box=box)
