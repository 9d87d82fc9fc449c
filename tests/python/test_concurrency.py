"""Threads, forks and interrupts."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from oracle import queue_lengths, random_walls

import bitmaze

STACK = np.tile(random_walls(20, 16, 16), (100, 1, 1))
LENGTHS = queue_lengths(STACK[:20]) * 100
# Neither would end for days.
ENDLESS_STACK = np.broadcast_to(np.zeros((9, 9), dtype=np.uint8), (10**11, 9, 9))
ENDLESS_LIST = np.zeros((40, 40))


def lengths(threads: int) -> list[int]:
    return bitmaze.solve(STACK, threads=threads).length.tolist()


def test_calls_from_several_threads() -> None:
    prepared = bitmaze.Map(np.zeros((50, 50)))
    cells = np.argwhere(np.ones((50, 50)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lengths, [0, 1, 2] * 4)) == [LENGTHS] * 12
        for result in pool.map(lambda _: prepared.solve((0, 0), cells), range(8)):
            assert np.array_equal(result.length, cells.sum(axis=1))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_workers_forked_while_the_parent_solves() -> None:
    done = threading.Event()

    def keep_solving() -> None:
        while not done.is_set():
            lengths(2)

    lengths(2)
    parent = threading.Thread(target=keep_solving)
    parent.start()
    try:
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            assert pool.map_async(lengths, [0, 1, 2] * 4, 1).get(timeout=120) == [LENGTHS] * 12
    finally:
        done.set()
        parent.join()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "endless",
    [
        lambda threads: bitmaze.solve(ENDLESS_STACK, threads=threads, columns="length"),
        lambda threads: bitmaze.paths(ENDLESS_LIST, threads=threads, limit=0),
    ],
    ids=["solve", "paths"],
)
def test_ctrl_c_ends_a_call(endless: Callable[[int], object], threads: int) -> None:
    """The timer's thread can send the signal only if the call has released the GIL."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        endless(threads)
    signal.signal(signal.SIGINT, previous)
    assert lengths(threads) == LENGTHS


@pytest.mark.parametrize(
    "waiting",
    [
        lambda pipe: bitmaze.solve(pipe),
        lambda pipe: bitmaze.solve(pipe, threads=1),
        lambda pipe: bitmaze.check(["SE"], pipe),
        lambda pipe: bitmaze.Map(pipe),
    ],
    ids=["solve", "one thread", "answers", "map"],
)
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, opening a FIFO blocks")
def test_ctrl_c_ends_a_wait_on_a_pipe(waiting: Callable[[Path], object], tmp_path: Path) -> None:
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        waiting(pipe)
    signal.signal(signal.SIGINT, previous)
    threading.Timer(0.1, pipe.write_text, ("S.E\n",)).start()
    assert bitmaze.solve(pipe).length.tolist() == [2]


@pytest.mark.parametrize("shape", [(9, 9), (10**11, 9, 9)], ids=["short calls", "one long call"])
def test_a_daemon_thread_in_a_call_lets_python_exit(shape: tuple[int, ...]) -> None:
    script = f"""
import threading, time, numpy as np, bitmaze
def loop():
    while True:
        bitmaze.solve(np.broadcast_to(np.zeros((9, 9)), {shape}), columns="length")
threading.Thread(target=loop, daemon=True).start()
time.sleep(0.2)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
