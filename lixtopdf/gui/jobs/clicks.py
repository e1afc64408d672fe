"""Jobs of the reader that say what can be clicked, and turn clicks into examples."""

from collections.abc import Mapping, Sequence

from lixtopdf.errors import ExampleError
from lixtopdf.gui.jobs import shelf
from lixtopdf.gui.jobs.messages import Offers, Source
from lixtopdf.induce.propose import groups, place
from lixtopdf.induce.propose.aims import Aim, Placed
from lixtopdf.induce.propose.marks import snapped, targets
from lixtopdf.induce.propose.scene import Scene
from lixtopdf.spatial.box import Box
from lixtopdf.wrapper.examples import Example, Examples, Mark


def offers(source: Source, number: int) -> Offers:
    page = shelf.document(source).page(number)
    return Offers(targets(page), groups.groups(page))


def target_at(source: Source, number: int, x: float, y: float) -> list[Mark]:
    for target in targets(shelf.document(source).page(number)):
        if any(box.holds(x, y) for box in target.boxes):
            return [Mark(number, box) for box in target.boxes]
    raise ExampleError("That is blank paper. Click on a value, or drag around one.")


def text_within(source: Source, where: Mark) -> Box:
    return snapped(shelf.document(source).page(where.page), where).box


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
    if aim == Aim() and groups.covers_group(page, marks[0]):
        return groups.place_group(scene, marks[0])
    return place.place(scene, marks, aim)


def place_group(
    examples: Examples,
    sources: Mapping[str, Source],
    name: str,
    matches: Sequence[Example],
    where: Mark,
) -> Placed:
    scene = Scene(examples, shelf.documents(sources), name, matches)
    return groups.place_group(scene, where)


def move(
    examples: Examples, sources: Mapping[str, Source], fields: Sequence[str], aim: Aim
) -> Examples:
    documents = shelf.documents(sources)
    for field in fields:
        examples = place.move(Scene(examples, documents, ""), field, aim)
    return examples
