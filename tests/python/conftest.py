import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def build() -> Path:
    return Path(os.environ["BITMAZE_BUILD"])


@pytest.fixture(autouse=True)
def program_on_path(build: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(build), prepend=os.pathsep)
