"""What `cmake --install` gives, and the other ways into a user's CMake project."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "tests" / "examples" / "lengths"


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(build: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", build, "--prefix", folder)
    return folder


def test_the_example_builds_against_the_installed_copy(prefix: Path, tmp_path: Path) -> None:
    run("cmake", "-GNinja", "-S", EXAMPLE, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "lengths") == "solved 3 DRR\nunreachable -1 \n"


def test_the_docs_show_the_example_as_it_is() -> None:
    assert (EXAMPLE / "lengths.cc").read_text() in (ROOT / "docs" / "library.md").read_text()


def test_only_the_public_headers_are_installed(prefix: Path) -> None:
    assert sorted(header.name for header in prefix.rglob("*.h")) == ["bitmaze.h", "plugin.h"]
    assert "bitmaze" in run(prefix / "bin" / "bitmaze", "--version")


def test_the_manual_and_completions_know_the_options(prefix: Path) -> None:
    share = prefix / "share"
    assert r"\-\-path\-as" in (share / "man/man1/bitmaze.1").read_text()
    assert "--path-as" in (share / "zsh/site-functions/_bitmaze").read_text()
    assert "-l path-as" in (share / "fish/vendor_completions.d/bitmaze.fish").read_text()

    def complete(*words: str) -> list[str]:
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _bitmaze bitmaze "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
        file = share / "bash-completion/completions/bitmaze"
        return run("bash", "-c", script, file, "bitmaze", *words).split()

    assert complete("so") == ["solve"]
    assert complete("man") == []
    assert complete("solve", "--col") == ["--columns"]
    assert complete("solve", "--unit", "") == ["moves", "cells"]
    assert "gfg" in complete("solve", "--preset", "g")


def test_add_subdirectory_gives_the_same_target(tmp_path: Path) -> None:
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(user LANGUAGES CXX)
        set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
        add_subdirectory("{ROOT}" bitmaze)
        add_library(lengths OBJECT "{EXAMPLE}/lengths.cc")
        target_link_libraries(lengths PRIVATE bitmaze::bitmaze)""")
    run("cmake", "-GNinja", "-S", tmp_path, "-B", tmp_path / "build")
    run("cmake", "--build", tmp_path / "build", "--target", "lengths")
    assert list(tmp_path.rglob("lengths.cc.o"))
    assert not (tmp_path / "build" / "bitmaze" / "tests").exists()


def test_a_missing_library_is_named_with_its_packages(tmp_path: Path) -> None:
    command = ["cmake", "-GNinja", "-S", ROOT, "-B", tmp_path, "-DCMAKE_DISABLE_FIND_PACKAGE_hwy=1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode != 0
    assert "apt-get install libhwy-dev\n" in done.stderr
    assert "brew install highway\n" in done.stderr
