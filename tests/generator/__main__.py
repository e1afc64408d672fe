"""Writes a task folder for each seed."""

import argparse
from dataclasses import replace
from pathlib import Path

from tests.generator import DAMAGES, KINDS, damaged, family


def seeds(text):
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.generator", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=seeds, default=range(len(KINDS)), metavar="A-B")
    parser.add_argument("--kind", choices=KINDS, help="default: the kinds take turns")
    parser.add_argument(
        "--damage", action="store_true", help="write damaged documents beside the marked one"
    )
    args = parser.parse_args(arguments)
    for seed in args.seeds:
        made = family(seed, args.kind)
        if args.damage:
            broken = filter(None, (damaged(seed, damage, args.kind) for damage in DAMAGES))
            made = replace(made, documents=[made.documents[0], *broken])
        made.write(args.folder / made.name)


if __name__ == "__main__":
    main()
