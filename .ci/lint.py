"""Checks the given files, or all of them: clang-format, clang-tidy, ruff and mypy."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "build" / "release"
FOLDERS = "engine io app tests bench .ci"
TYPED_FOLDERS = ("app", ".ci", "bench")
TEST_FOLDERS = ("tests", "bench")
# Not for those folders, where the frameworks' headers would make them take most of the time.
COSTLY_CHECKS = "-readability-identifier-naming,-bugprone-use-after-move,-performance-*"
WARNINGS = ["-Wall", "-Wextra", "-Wno-missing-field-initializers", "-Wno-return-type"]
UNIT_BYTES = 250_000  # Of source; small enough to keep all cores busy to the end.

STANDS_ALONE = re.compile(r"foreach_target\.h|\bmain\(|_MAIN\(|LLVMFuzzer")
# What a line declares at namespace level, unless it is a member: a type, constant or function.
DECLARED = re.compile(
    r"^(?:(?:struct|class|enum class|using) (\w+) |TEST\w*\((\w+, \w+)"
    r"|(?!class|struct)\w[^(={\n]*?[ &*](\w+) ?[(={[;])",
    re.M,
)
TYPE = re.compile(r"^(?:struct|class|using) (\w+) ", re.M)
ENTRY_POINTS = ("main", "LLVMFuzzerTestOneInput")
HARMLESS_NAMES = {*ENTRY_POINTS, "bitmaze", "hn", "HWY_NAMESPACE"}

Group = list[Path]  # Files that are known to compile as one unit.


def files_under(paths: list[Path]) -> list[Path]:
    found = [file for path in paths for file in (path.rglob("*") if path.is_dir() else [path])]
    return sorted(file for file in found if file.suffix in (".cc", ".h", ".py", ".pyi"))


def top_folder(file: Path) -> str:
    return file.relative_to(ROOT).parts[0]


def compiler_flags() -> list[str]:
    """The include paths and definitions of all targets: one set serves every file."""
    flags = {}
    for entry in json.loads((RELEASE / "compile_commands.json").read_text()):
        for flag in re.findall(r" (-I\S+|-isystem \S+|-D\S+)", entry["command"]):
            flags[flag.replace("-isystem ", "-isystem").replace('\\"', '"')] = True
    flags.pop("-DNDEBUG", None)
    flags.pop("-DNB_BUILD", None)  # Only for nanobind's own source.
    flags['-DBITMAZE_FUZZ_MAP=""'] = True  # The fuzz targets are in another build.
    # Every SIMD target is compiled from the same text, so one of them is enough.
    one_target = ["-DHWY_COMPILE_ONLY_STATIC", "-DHIGHWAY_HWY_FOREACH_TARGET_H_"]
    return ["-std=c++20", *one_target, *flags]


def groups(sources: list[Path]) -> list[Group]:
    found = defaultdict(list)
    for source in sources:
        alone = STANDS_ALONE.search(source.read_text()) or source.parent == ROOT / "bench"
        found[source if alone else source.parent].append(source)
    return list(found.values())


def names_in(text: str) -> set[str]:
    return {"".join(found) for found in DECLARED.findall(text)} - HARMLESS_NAMES


def units(sources: list[Path]) -> list[list[Group]]:
    """Joins groups whose names seem not to clash, since clang-tidy's time goes into headers."""
    packed: list[tuple[list[Group], list[str], set[str]]] = []
    apart = []
    every_file = files_under([ROOT / folder for folder in FOLDERS.split()])
    shared = names_in("".join(file.read_text() for file in every_file if file.suffix == ".h"))
    for group in groups(sources):
        text = "".join(source.read_text() for source in group)
        if not shared.isdisjoint(TYPE.findall(text)):
            apart.append([group])
            continue
        names = names_in(text)
        for members, texts, taken in packed:
            if taken.isdisjoint(names) and sum(map(len, texts)) + len(text) < UNIT_BYTES:
                members.append(group)
                texts.append(text)
                taken.update(names)
                break
        else:
            packed.append(([group], [text], names))
    return [members for members, _, _ in packed] + apart


def faults_of(command: list[str]) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return "" if done.returncode == 0 else done.stdout + done.stderr or f"{command[0]} failed\n"


def tidy(unit: list[Group], flags: list[str]) -> str:
    """A unit that fails is tried again in halves, so a clash of names only costs time."""
    is_test = top_folder(unit[0][0]) in TEST_FOLDERS
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    command.append(f"--header-filter=^{re.escape(str(ROOT))}/({FOLDERS.replace(' ', '|')})/")
    command.append(f"--checks={COSTLY_CHECKS if is_test else 'clang-diagnostic-*'}")
    with tempfile.NamedTemporaryFile("w", suffix=".cc") as file:
        for number, source in enumerate(source for group in unit for source in group):
            for name in ENTRY_POINTS:
                file.write(f"#undef {name}\n#define {name} Entry{number}\n")
            file.write(f'#include "{source}"\n')
        file.flush()
        faults = faults_of([*command, file.name, "--", *flags, *(["-w"] if is_test else WARNINGS)])
    if not faults or len(unit) == 1:
        return faults
    return tidy(unit[: len(unit) // 2], flags) + tidy(unit[len(unit) // 2 :], flags)


def other_commands(files: list[Path]) -> list[list[str]]:
    cpp = [str(file) for file in files if file.suffix in (".cc", ".h")]
    python = [str(file) for file in files if file.suffix in (".py", ".pyi")]
    typed = [file for file in python if top_folder(Path(file)) in TYPED_FOLDERS]
    commands = [
        ([sys.executable, "-m", "mypy"], typed),
        ([sys.executable, "-m", "ruff", "check", "--quiet"], python),
        ([sys.executable, "-m", "ruff", "format", "--quiet", "--diff"], python),
        (["clang-format", "--dry-run", "--Werror"], cpp),
    ]
    return [command + operands for command, operands in commands if operands]


def main() -> int:
    given = [Path(name).resolve() for name in sys.argv[1:]]
    for path in given:
        if not path.exists() or not path.is_relative_to(ROOT):
            sys.exit(f"lint: {path} is not in the checkout")
    files = files_under(given or [ROOT / folder for folder in FOLDERS.split()])
    sources = [file for file in files if file.suffix == ".cc"]
    tests = [source for source in sources if top_folder(source) in TEST_FOLDERS]
    joined = units([source for source in sources if source not in tests]) + units(tests)
    flags = compiler_flags()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        checks = [pool.submit(tidy, unit, flags) for unit in joined]
        checks += [pool.submit(faults_of, command) for command in other_commands(files)]
    faults = [check.result() for check in checks if check.result()]
    print(*faults, f"lint: {len(files)} files, {len(faults) or 'no'} failed checks", sep="")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
