"""Checks the given files, or all of them: clang-format, clang-tidy, ruff and mypy."""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "build" / "release"
UNITS = ROOT / "build" / "lint"
FOLDERS = "engine io cli include library python tests bench fuzz examples scripts"
TYPED_FOLDERS = ("python", "scripts", "bench")
TEST_FOLDERS = ("tests", "bench", "fuzz")
# Not for those folders, where the frameworks' headers would make them take most of the time.
COSTLY_CHECKS = (
    "readability-identifier-naming",
    "bugprone-use-after-move",
    "bugprone-misplaced-widening-cast",
    "performance-*",
)
WARNINGS = ["-Wall", "-Wextra", "-Wno-missing-field-initializers"]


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
    flags['-DBITMAZE_FUZZ_MAP=""'] = True  # The fuzz targets are in another build.
    # Every SIMD target is compiled from the same text, so one of them is enough.
    return ["-std=c++20", "-DHWY_COMPILE_ONLY_STATIC", *flags]


def stands_alone(source: Path) -> bool:
    return bool(re.search(r"foreach_target\.h|\bmain\(|_MAIN\(|LLVMFuzzer", source.read_text()))


def units(sources: list[Path]) -> list[Path]:
    """Joins the files of each folder, since clang-tidy spends most of its time in headers."""
    folders = defaultdict(list)
    alone = []
    for source in sources:
        if stands_alone(source) or source.parent == ROOT / "bench":
            alone.append(source)
        else:
            folders[source.parent].append(source)
    UNITS.mkdir(exist_ok=True)
    joined = []
    for folder, members in folders.items():
        unit = UNITS / ("_".join(folder.relative_to(ROOT).parts) + ".cc")
        unit.write_text("".join(f'#include "{member}"\n' for member in members))
        joined.append(unit)
    return joined + alone


def tidy_commands(sources: list[Path]) -> list[list[str]]:
    flags = compiler_flags()
    options = ["--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    options.append(f"--header-filter=^{re.escape(str(ROOT))}/({FOLDERS.replace(' ', '|')})/")
    result = []
    for is_test in (False, True):
        group = [file for file in sources if (top_folder(file) in TEST_FOLDERS) == is_test]
        checks = [f"-{name}" for name in COSTLY_CHECKS] if is_test else ["clang-diagnostic-*"]
        # Tests use few of their frameworks' templates, so the rest need not be parsed.
        extra = ["-w", "-fdelayed-template-parsing"] if is_test else WARNINGS
        command = ["clang-tidy", *options, f"--checks={','.join(checks)}"]
        result += [[*command, str(unit), "--", *flags, *extra] for unit in units(group)]
    return result


def commands(files: list[Path]) -> list[list[str]]:
    cpp = [str(file) for file in files if file.suffix in (".cc", ".h")]
    python = [str(file) for file in files if file.suffix in (".py", ".pyi")]
    typed = [file for file in python if top_folder(Path(file)) in TYPED_FOLDERS]
    result = tidy_commands([file for file in files if file.suffix == ".cc"])
    if cpp:
        result.append(["clang-format", "--dry-run", "--Werror", *cpp])
    if python:
        result.append([sys.executable, "-m", "ruff", "check", "--quiet", *python])
        result.append([sys.executable, "-m", "ruff", "format", "--quiet", "--diff", *python])
    if typed:
        result.insert(0, [sys.executable, "-m", "mypy", *typed])
    return result


def passes(command: list[str]) -> bool:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    given = [Path(name).resolve() for name in sys.argv[1:]]
    for path in given:
        if not path.exists() or not path.is_relative_to(ROOT):
            sys.exit(f"lint: {path} is not in the checkout")
    files = files_under(given or [ROOT / folder for folder in FOLDERS.split()])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = list(pool.map(passes, commands(files))).count(False)
    print(f"lint: {len(files)} files, {failed or 'no'} failed checks")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
