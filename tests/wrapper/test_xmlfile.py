import pickle
import runpy
from pathlib import Path

import pytest

from lixtopdf.errors import WrapperError
from lixtopdf.wrapper.examplefile import LARGEST_FILE
from lixtopdf.wrapper.xmlfile import dumps, load, loads

ROOT = Path(__file__).parents[2]
VALID = """<?xml version="1.0" encoding="UTF-8"?>
<wrapper version="1" name="Prices">
  <define name="shelf" regex="S[0-9]+"/>
  <pattern name="item">
    <filter key="price">
      <row size="9">
        <column name="price" at="0 4" align="right"/>
      </row>
      <concept of="price" is="decimal"/>
    </filter>
    <field name="price">
      <locator column="price"/>
      <convert kind="money"/>
    </field>
    <field name="größe">
      <locator least="1">
        <spatial field="price" x="before" y="overlap"/>
        <part regex="[A-Z]+"/>
      </locator>
    </field>
    <required field="price"/>
  </pattern>
</wrapper>
"""


def test_a_learnt_wrapper_is_the_same_after_saving_and_opening(stock_wrapper):
    saved = dumps(stock_wrapper)
    assert loads(saved) == stock_wrapper == pickle.loads(pickle.dumps(stock_wrapper))
    assert dumps(loads(saved)) == saved


def test_a_wrapper_is_saved_as_it_was_written():
    assert dumps(loads(VALID.encode())).decode().splitlines()[1:] == VALID.splitlines()[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "iso-8859-1"])
def test_a_wrapper_may_be_saved_by_any_editor(encoding):
    declared = VALID.replace("UTF-8", encoding.removesuffix("-sig")).replace("\n", "\r\n")
    commented = declared.replace("<pattern", "<!-- a note --><pattern")
    assert loads(commented.encode(encoding)) == loads(VALID.encode())


def test_the_schema_is_that_of_the_model():
    schema = runpy.run_path(str(ROOT / "packaging" / "make_schema.py"))["schema"]()
    assert (ROOT / "resources" / "wrapper.xsd").read_bytes() == schema


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("</filter>", "</filtre>", 10, "not well-formed"),
        ('version="1" ', 'version="2" ', 2, "format version 2"),
        ("<required", "<needed", 21, "needed"),
        ('align="right"', 'align="rite"', 7, "rite"),
        ('least="1"', 'lest="1"', 16, "lest"),
        ('least="1"', 'least="NaN"', 16, "NaN"),
        ('at="0 4"', 'at="0"', 7, "'at'"),
        ('size="9"', 'size="0"', 6, "size must be more than 0"),
        ('is="decimal"', 'is="decimals"', 9, 'no concept "decimals"'),
        ('x="before"', 'x="left"', 17, '"left" is not one of the relations'),
        ('key="price"', 'key="cost"', 5, 'no column "cost"'),
        ('column="price"', 'column="cost"', 12, 'column "cost"'),
        ('<spatial field="price"', '<spatial field="cost"', 17, 'no field "cost"'),
        ('<required field="price"', '<required field="cost"', 21, 'no field "cost"'),
        ('name="größe"', 'name="price"', 15, 'two fields are called "price"'),
        ('name="größe"', 'name="page"', 15, 'may not be called "page"'),
        ('regex="[A-Z]+"', 'regex="[A-Z"', 18, "regular expression is faulty"),
        ('regex="S[0-9]+"', 'regex="S("', 3, "regular expression is faulty"),
        ('kind="money"', 'kind="cash"', 13, '"cash" is not a conversion'),
        ('<locator column="price"/>', "", 11, "<field> needs a <locator>"),
        ('<locator column="price"/>', "<locator/>", 12, "needs a column or a condition"),
        ("</wrapper>", '<pattern name="b"/></wrapper>', 23, "needs a <field>"),
    ],
)
def test_an_invalid_wrapper_is_refused_with_its_line_and_the_cause(right, wrong, line, cause):
    with pytest.raises(WrapperError) as refusal:
        loads(VALID.replace(right, wrong).encode())
    assert refusal.value.line == line
    assert str(refusal.value).startswith(f"line {line}: ") and cause in str(refusal.value)


def test_other_xml_is_no_wrapper():
    with pytest.raises(WrapperError, match="root element is <html>"):
        loads(b"<html/>")


@pytest.mark.parametrize(
    "doctype", ['[<!ENTITY e "inner">]', '[<!ENTITY e SYSTEM "{}">]', 'SYSTEM "{}"']
)
def test_entities_and_outside_files_are_not_loaded(tmp_path, doctype):
    outside = tmp_path / "outside.txt"
    outside.write_text("private words")
    declared = f"<!DOCTYPE wrapper {doctype.format(outside.as_uri())}><wrapper "
    text = VALID.replace("<wrapper ", declared).replace("</wr", "<learnt>&e;</learnt></wr")
    with pytest.raises(WrapperError, match="DOCTYPE or entities") as refusal:
        loads(text.encode())
    assert "private words" not in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b" \n", "empty"), (b"%PDF-1.7", "not well-formed")],
)
def test_a_file_that_is_no_wrapper_is_named_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "mine.xml"
    if content:
        path.write_bytes(content)
    with pytest.raises(WrapperError, match=f"mine.xml: .*{cause}"):
        load(path)


def test_a_huge_file_is_refused_unparsed(tmp_path):
    (tmp_path / "huge.xml").write_bytes(b"<" * (LARGEST_FILE + 1))
    with pytest.raises(WrapperError, match="over the limit"):
        load(tmp_path / "huge.xml")


def test_patterns_nested_beyond_reason_are_refused():
    inner = '<pattern name="p{0}"><field name="f{0}"><locator><present/></locator></field>'
    text = "".join(map(inner.format, range(2000))) + "</pattern>" * 2000
    with pytest.raises(WrapperError):
        loads(f'<wrapper version="1">{text}</wrapper>'.encode())
