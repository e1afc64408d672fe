"""Tries the learner with other clicks than a task's own.

re-marked  learns from random records of another document of the family.
corrected  starts from the first example of each pattern, then adds or rejects the first wrong
           record, round after round, until the family is exact.

The boxes come from the documents that the task's own examples get exactly right, so only those
can be marked. The corrected trial is judged on those alone.
"""

import random
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import mean, median

from tasks import Task, difference, each, folders_in, parser_for, tidy

from lixtopdf.errors import ExampleError
from lixtopdf.spatial.box import shared
from lixtopdf.wrapper.examples import Example

# An analyst gives up after so many corrections.
MOST_ROUNDS = 6


@dataclass
class Outcome:
    name: str
    figure: float | None = None
    """Row F1, or rounds. None where the trial cannot be made."""
    broken: int = 0
    refused: int = 0
    notes: list[str] = field(default_factory=list)


def flat(records):
    return [r for record in records for r in (record, *flat(record.children)) if r.values]


def identity(record):
    places = (
        (name, tidy(value.text), value.page, round(value.box.y0))
        for name, value in record.values.items()
    )
    return record.pattern, frozenset(places)


def example_of(record, document, reject=False):
    marks = {name: value.marks for name, value in record.values.items()}
    return Example(record.pattern, marks, document, reject=reject)


def right_records(task):
    """Return the records of each document that the task's own examples get right."""
    try:
        results = task.run(task.learn(task.examples))
    except ExampleError:
        return {}
    return {name: flat(r.records) for name, r in results.items() if task.is_exact(name, r)}


def differences(task, results):
    for name, result in results.items():
        if not task.is_exact(name, result):
            rows = task.rows(result)
            yield f"{name} ({result.status}) {difference(task.expected[name], rows)}"


def drawn(task, records, rng):
    """As many records of each pattern as the task marks, and more if a field is still unmarked."""
    chosen = []
    for level in task.examples.levels:
        own = [record for record in records if record.pattern == level.name]
        rng.shuffle(own)
        count = sum(example.pattern == level.name for example in task.examples.examples)
        unmarked = set(level.fields)
        for index, record in enumerate(own):
            if index < count or unmarked & record.values.keys():
                chosen.append(record)
                unmarked -= record.values.keys()
    return chosen


def remarked(folder, seed):
    outcome, rng = Outcome(folder.name), random.Random(f"{folder.name} {seed}")
    with Task(folder) as task:
        truth = right_records(task)
        marked = {example.document for example in task.examples.examples}
        others = [
            name
            for name, records in truth.items()
            if name not in marked
            if {field for record in records for field in record.values} >= set(task.fields)
        ]
        if not others:
            return outcome
        name = rng.choice(others)
        examples = tuple(example_of(record, name) for record in drawn(task, truth[name], rng))
        try:
            results = task.run(task.learn(replace(task.examples, examples=examples)))
        except ExampleError as error:
            return replace(outcome, figure=0.0, refused=1, notes=[f"marking {name}: {error}"])
        outcome.figure = task.row_f1(results)
        outcome.notes = [f"marking {name}: {line}" for line in differences(task, results)][:3]
    return outcome


def stands_at(record, example):
    """Whether a record has a value at any of an example's marks."""
    return record.pattern == example.pattern and any(
        own.page == mark.page and (box := shared(own.box, mark.box)) and box.height > 2
        for name, value in record.values.items()
        for own in value.marks
        for mark in example.fields.get(name, ())
    )


def correction(name, right, result, given):
    """Return the example that an analyst would add on seeing the first wrong record."""
    found = flat(result.records)
    wanted, got = set(map(identity, right)), set(map(identity, found))
    missed = [record for record in right if identity(record) not in got]
    wrong = [(record, example_of(record, name)) for record in missed]
    for record in found:
        if identity(record) not in wanted:
            example = example_of(record, name, reject=True)
            if not any(stands_at(other, example) for other in missed):
                wrong.append((record, example))
    wrong.sort(key=lambda pair: min((v.page, v.box.y0) for v in pair[0].values.values()))
    return next((example for _, example in wrong if example not in given), None)


def is_honoured(example, right, result):
    found = [identity(record) for record in flat(result.records) if stands_at(record, example)]
    if example.reject:
        return not any(
            example_of(record, example.document, reject=True) == example
            for record in flat(result.records)
        )
    return any(identity(record) in found for record in right if stands_at(record, example))


def first_examples(examples):
    kept, marked = [], set()
    for example in examples:
        if example.fields.keys() - marked:
            kept.append(example)
            marked |= example.fields.keys()
    return kept


def corrected(folder):
    outcome = Outcome(folder.name)
    with Task(folder) as task:
        truth = right_records(task)
        if not truth:
            return outcome
        given, outcome.figure = first_examples(task.examples.examples), float("inf")
        for rounds in range(MOST_ROUNDS + 1):
            try:
                results = task.run(task.learn(replace(task.examples, examples=tuple(given))))
            except ExampleError as error:
                outcome.refused += 1
                outcome.notes.append(f"round {rounds}: {error}")
                break
            results = {name: results[name] for name in truth}
            for number, example in enumerate(given, 1):
                name = example.document
                if name in truth and not is_honoured(example, truth[name], results[name]):
                    outcome.broken += 1
                    outcome.notes.append(f"round {rounds}: example {number} is broken")
            wrong = [name for name in truth if not task.is_exact(name, results[name])]
            if not wrong:
                outcome.figure = rounds
                break
            options = (correction(name, truth[name], results[name], given) for name in wrong)
            example = next(filter(None, options), None)
            action = "nothing to click" if not example else "reject" if example.reject else "add"
            outcome.notes.append(f"round {rounds}: {next(differences(task, results))} -> {action}")
            if example is None:
                break
            given.append(example)
    return outcome


def main():
    parser = parser_for(__doc__)
    parser.add_argument("trial", choices=("re-marked", "corrected"))
    parser.add_argument("tasks", nargs="+", help="folders with task folders below them")
    parser.add_argument("--seed", type=int, default=0, help="for the records that are re-marked")
    arguments = parser.parse_args()
    is_remarked = arguments.trial == "re-marked"
    work = partial(remarked, seed=arguments.seed) if is_remarked else corrected
    outcomes = []
    for outcome in each(work, folders_in(arguments.tasks, arguments.only), arguments.jobs):
        outcomes.append(outcome)
        figure = "nothing to mark" if outcome.figure is None else f"{outcome.figure:.3g}"
        print(f"{outcome.name:40} {figure}", *outcome.notes, sep="\n    ", flush=True)
    figures = [outcome.figure for outcome in outcomes if outcome.figure is not None]
    if not figures:
        parser.error("no task could be tried")
    if is_remarked:
        summary = f"row_f1 {mean(figures):.3f}, exact {figures.count(1.0)}"
    else:
        summary = (
            f"median rounds {median(figures):g}, exact within 2 {sum(f <= 2 for f in figures)},"
            f" never exact {figures.count(float('inf'))},"
            f" examples broken {sum(outcome.broken for outcome in outcomes)}"
        )
    refused = sum(outcome.refused for outcome in outcomes)
    print(
        f"{arguments.trial}: tasks {len(figures)} of {len(outcomes)}, {summary}, refused {refused}"
    )


if __name__ == "__main__":
    main()
