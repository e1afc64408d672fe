"""Removes each rule of the learner and the extractor in turn, and says which tasks that changes.

A rule is a private function that answers yes or no. It is removed by making it always give its
usual answer. Only the tasks in which it ever gave the other are run again, and no more of them
once two have changed.
"""

import inspect
import pkgutil
import time
from collections import Counter, defaultdict
from functools import partial
from importlib import import_module
from unittest.mock import patch

from tasks import Task, each, folders_in, parser_for

from lixtopdf import extract, induce

ENOUGH = 2


def rules():
    """Return the dotted name of each rule, and its function."""
    found = {}
    for package in (extract, induce):
        for info in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            module = import_module(info.name)
            for owner in (module, *filter(inspect.isclass, vars(module).values())):
                for name, function in vars(owner).items():
                    own = inspect.isfunction(function) and function.__module__ == info.name
                    if own and name[0] == "_" and function.__annotations__.get("return") is bool:
                        found[f"{info.name}.{function.__qualname__}"] = function
    return found


def outcome(folder):
    with Task(folder) as task:
        try:
            results = task.run(task.learn(task.examples))
        except Exception as error:  # Without a rule, anything may go wrong.
            return repr(error)
        return [(task.rows(result), result.status) for result in results.values()]


def traced(folder):
    """Return a task's outcome, the answers that each rule gave, and the time taken."""
    answers = defaultdict(Counter)

    def watched(name, function):
        def call(*arguments, **keywords):
            answer = function(*arguments, **keywords)
            answers[name][bool(answer)] += 1
            return answer

        return call

    patches = [patch(name, watched(name, function)) for name, function in rules().items()]
    start = time.process_time()
    for one in patches:
        one.start()
    found = outcome(folder)
    patch.stopall()
    return found, dict(answers), time.process_time() - start


def changed_by(name, traces):
    answers = sum((trace[1].get(name, Counter()) for trace in traces.values()), Counter())
    usual = answers[True] > answers[False]
    fired = [folder for folder, trace in traces.items() if trace[1].get(name, {}).get(not usual)]
    changed = []
    with patch(name, lambda *_, **__: usual):
        for folder in sorted(fired, key=lambda folder: traces[folder][2]):
            if len(changed) < ENOUGH and outcome(folder) != traces[folder][0]:
                changed.append(folder.name)
    return name, len(fired), changed


def main():
    parser = parser_for(__doc__)
    parser.add_argument("tasks", nargs="+", help="folders with task folders below them")
    parser.add_argument("--rules", nargs="*", default=[""], help="only names that hold these")
    arguments = parser.parse_args()
    folders = folders_in(arguments.tasks, arguments.only)
    traces = dict(zip(folders, each(traced, folders, arguments.jobs), strict=True))
    names = [name for name in rules() if any(part in name for part in arguments.rules)]
    counts = Counter()
    for name, fired, changed in each(partial(changed_by, traces=traces), names, arguments.jobs):
        counts[len(changed)] += 1
        print(f"{name:70} fires in {fired:2}, changes {', '.join(changed) or 'none'}", flush=True)
    print(f"rules {len(names)}: change no task {counts[0]}, one {counts[1]}, more {counts[ENOUGH]}")


if __name__ == "__main__":
    main()
