#!/usr/bin/env python3
"""Fails if the includes under the given folders make a loop between folders.

A folder counts together with its subfolders, so core/a/x -> core/b -> core/a/y is a loop too.
"""

import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from os.path import commonpath
from pathlib import Path

INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def parting(source: Path, header: Path) -> tuple[Path, Path]:
    """Where the two paths part: two sibling folders, or a folder and one just below it."""
    depth = len(Path(commonpath([source.parent, header.parent])).parts) + 1
    return Path(*source.parent.parts[:depth]), Path(*header.parent.parts[:depth])


def main(roots: list[str]) -> int:
    uses: dict[Path, dict[Path, str]] = defaultdict(dict)  # with one include as evidence of each
    for source in sorted(path for root in roots for path in Path(root).rglob("*.[ch]pp")):
        for header in map(Path, INCLUDE.findall(source.read_text(encoding="utf-8"))):
            if header.parent != source.parent and header.exists():
                user, used = parting(source, header)
                uses[user].setdefault(used, f"{source} includes {header}")
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        print("These includes make a loop between folders:", file=sys.stderr)
        for used, user in pairwise(error.args[1]):
            print(f"  {uses[user][used]}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
