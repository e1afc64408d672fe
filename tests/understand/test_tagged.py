import pymupdf

from tests.understand.composing import openings, structure_of

LINES = [
    "The river rises in the hills and runs through meadows",
    "until it meets the tide below the old stone bridge.",
]


def tagged(path, blocks):
    """Write one page of (tag, x, y, lines) in plain type, with a structure tree in that order."""
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        page.insert_text((0, 0), " ")

        def add(source):
            xref = pdf.get_new_xref()
            pdf.update_object(xref, source)
            return xref

        root, content, kids = add("<<>>"), "", ""
        for mark, (tag, x, y, lines) in enumerate(blocks):
            shown = " ".join(f"({line}) Tj T*" for line in lines)
            content += (
                f"/{tag} <</MCID {mark}>> BDC BT /helv 9 Tf 11 TL {x} {842 - y} Td {shown} ET EMC\n"
            )
            kids += f"{add(f'<</S/{tag}/P {root} 0 R/Pg {page.xref} 0 R/K {mark}>>')} 0 R "
        pdf.update_stream(page.get_contents()[0], content.encode())
        pdf.update_object(
            root, f"<</Type/StructTreeRoot/K[{kids}]/ParentTree<</Nums[0[{kids}]]>>>>"
        )
        pdf.xref_set_key(page.xref, "StructParents", "0")
        pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", f"{root} 0 R")
        pdf.save(path)
    return structure_of(path)


def test_tags_give_roles_that_the_type_does_not_show(tmp_path):
    blocks = [
        ("H1", 72, 120, ["Rivers"]),
        ("H2", 72, 140, ["Sources"]),
        ("P", 72, 160, LINES),
        ("LI", 72, 200, ["Springs"]),
    ]
    found = [(e.role, e.level) for e in tagged(tmp_path / "a.pdf", blocks)]
    assert found == [("heading", 1), ("heading", 2), ("paragraph", None), ("list-item", 1)]


def test_tags_may_put_the_right_panel_first(tmp_path):
    blocks = [("P", 330, 120, ["Front " + LINES[0], LINES[1]]), ("P", 40, 120, LINES)]
    assert openings(tagged(tmp_path / "a.pdf", blocks)) == ["Front", "The"]


def test_tags_that_read_a_column_upwards_are_not_followed(tmp_path):
    blocks = [("P", 72, 300, ["Lower " + LINES[0], LINES[1]]), ("P", 72, 120, LINES)]
    assert openings(tagged(tmp_path / "a.pdf", blocks)) == ["The", "Lower"]
