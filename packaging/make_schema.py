"""Write resources/wrapper.xsd from the wrapper model. Run it after changing the model."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

from lixtopdf.wrapper.elements import Member, members, tag_of, variants
from lixtopdf.wrapper.model import Wrapper
from lixtopdf.wrapper.xmlfile import VERSION, Element

TARGET = Path(__file__).parent.parent / "resources" / "wrapper.xsd"
NAMESPACE = "http://www.w3.org/2001/XMLSchema"
XS = ElementMaker(namespace=NAMESPACE, nsmap={"xs": NAMESPACE})
SIMPLE = {str: "xs:string", int: "xs:int", float: "number", bool: "yes-or-no"}


def one_of(choices: Iterable[str], **name: str) -> Element:
    options = (XS.enumeration(value=choice) for choice in choices)
    return XS.simpleType(XS.restriction(*options, base="xs:string"), **name)


def list_of(kind: str, length: int | None = None) -> Element:
    items = XS.simpleType(XS.list(itemType=kind))
    size = XS.length(value=str(length)) if length else XS.minLength(value="1")
    return XS.simpleType(XS.restriction(items, size))


def attribute(name: str, kind: str | Element, required: bool = False) -> Element:
    """Declare an attribute whose type is named, or is spelt out."""
    use = {"use": "required"} if required else {}
    if isinstance(kind, str):
        return XS.attribute(name=name, type=kind, **use)
    return XS.attribute(kind, name=name, **use)


def element(name: str, children: list[str], attributes: list[Element]) -> Element:
    """Declare an element whose children come in any order and number."""
    refs = [XS.element(ref=child) for child in children]
    content = [XS.choice(*refs, minOccurs="0", maxOccurs="unbounded")] if refs else []
    return XS.element(XS.complexType(*content, *attributes), name=name)


def model_attribute(member: Member) -> Element:
    kind: str | Element
    if member.choices:
        kind = one_of(member.choices)
    elif member.many:
        kind = list_of(SIMPLE[member.kind], member.length)
    else:
        kind = SIMPLE[member.kind]
    return attribute(member.attribute, kind, member.required)


def model_elements(cls: type, seen: set[type]) -> Iterator[Element]:
    """Declare a class of the model and all those inside it, each once."""
    if cls in seen:
        return
    seen.add(cls)
    children = [v for member in members(cls) if member.is_element for v in variants(member.kind)]
    attributes = [model_attribute(member) for member in members(cls) if not member.is_element]
    tags = [tag_of(child) for child in children]
    if cls is Wrapper:
        tags += ["examples", "learnt"]
        attributes.append(attribute("version", one_of([VERSION]), required=True))
    yield element(tag_of(cls), tags, attributes)
    for child in children:
        yield from model_elements(child, seen)


def schema() -> bytes:
    def text(name: str) -> Element:
        return attribute(name, "xs:string", required=True)

    bounds = XS.minInclusive(value="-1000000"), XS.maxInclusive(value="1000000")
    flags = [attribute(name, "yes-or-no") for name in ("reject", "partial")]
    place = [
        attribute("page", "xs:positiveInteger", required=True),
        attribute("box", list_of("number", 4), required=True),
    ]
    root = XS.schema(
        etree.Comment(" Made by packaging/make_schema.py. docs/wrappers.md explains it. "),
        one_of(["yes", "no"], name="yes-or-no"),
        XS.simpleType(XS.restriction(*bounds, base="xs:double"), name="number"),
        *model_elements(Wrapper, set()),
        element("examples", ["document", "example"], []),
        element("document", [], [text("name"), text("sha256")]),
        element("example", ["mark"], [text("pattern"), text("document"), *flags]),
        element("mark", [], [text("field"), *place]),
        XS.element(name="learnt", type="xs:string"),
    )
    return etree.tostring(root, pretty_print=True, encoding="UTF-8", xml_declaration=True)


if __name__ == "__main__":
    TARGET.write_bytes(schema())
