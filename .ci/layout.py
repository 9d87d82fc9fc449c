"""Checks that every include points down the floors of docs/code.md."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A folder may include itself and those of the floors before its own.
FLOORS = [
    ["engine"],
    ["io/read"],
    ["io/formats"],
    ["io/write"],
    ["app/jobs"],
    ["app/cli", "app/library", "app/python"],
]
FLOOR_OF = {folder: floor for floor, folders in enumerate(FLOORS) for folder in folders}
INCLUDE = re.compile(r'\s*#\s*include "((?:engine|io|app|tests|bench|\.\.)/[^"]+)"')


def folder_of(path: str) -> str | None:
    return next((folder for folder in FLOOR_OF if path.startswith(folder + "/")), None)


def faults_in(file: Path) -> list[str]:
    name = file.relative_to(ROOT).as_posix()
    own = folder_of(name)
    if own is None:
        return [f"{name}: its folder is not in the layout"]
    faults = []
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if found := INCLUDE.match(line):
            other = folder_of(found[1])
            if other != own and (other is None or FLOOR_OF[other] >= FLOOR_OF[own]):
                faults.append(f"{name}:{number}: {own} must not include {found[1]}")
    return faults


def check_layout() -> int:
    files = [file for top in ("engine", "io", "app") for file in sorted((ROOT / top).rglob("*"))]
    faults = [fault for file in files if file.suffix in (".cc", ".h") for fault in faults_in(file)]
    print(*faults, f"layout: {len(faults) or 'no'} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(check_layout())
