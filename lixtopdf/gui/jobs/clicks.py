"""Jobs of the reader that say what can be clicked, and turn clicks into examples."""

from collections.abc import Mapping, Sequence

from lixtopdf.errors import ExampleError
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.messages import Offers, Source
from lixtopdf.induce import propose, propose_groups, propose_place
from lixtopdf.induce.propose_place import Scene
from lixtopdf.induce.propose_types import Aim, Placed
from lixtopdf.wrapper.examples import Example, Examples, Mark


def offers(source: Source, number: int) -> Offers:
    page = shelf.document(source).page(number)
    return Offers(propose.targets(page), propose_groups.groups(page))


def target_at(source: Source, number: int, x: float, y: float) -> list[Mark]:
    for target in propose.targets(shelf.document(source).page(number)):
        if any(box.holds(x, y) for box in target.boxes):
            return [Mark(number, box) for box in target.boxes]
    raise ExampleError("That is blank paper. Click on a value, or drag around one.")


def place_marks(
    examples: Examples,
    sources: Mapping[str, Source],
    name: str,
    matches: Sequence[Example],
    marks: Sequence[Mark],
    aim: Aim,
) -> Placed:
    scene = Scene(examples, shelf.documents(sources), name, matches)
    page = scene.documents[name].page(marks[0].page)
    if aim == Aim() and propose_groups.covers_group(page, marks[0]):
        return propose_groups.place_group(scene, marks[0])
    return propose_place.place(scene, marks, aim)


def place_group(
    examples: Examples,
    sources: Mapping[str, Source],
    name: str,
    matches: Sequence[Example],
    where: Mark,
) -> Placed:
    scene = Scene(examples, shelf.documents(sources), name, matches)
    return propose_groups.place_group(scene, where)


def move(examples: Examples, sources: Mapping[str, Source], field: str, aim: Aim) -> Examples:
    return propose_place.move(Scene(examples, shelf.documents(sources), ""), field, aim)
