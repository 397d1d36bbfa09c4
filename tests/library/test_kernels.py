import os
import subprocess
import sys
import threading

import pytest

from sentilab.kernels import streamed

MODULE = """
from sentilab.kernels import kernel

@kernel
def inner():
    return {answer}

@kernel(fastmath=True)
def answer():
    return inner()
"""
# Room for Numba's index, but not for the machine code that it points to.
NEARLY_FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"


@pytest.fixture
def run(tmp_path):
    def run(answer, before="", after="", **environment):
        (tmp_path / "edited.py").write_text(MODULE.format(answer=answer))
        script = f"{before}\nimport edited\nprint(edited.answer())\n{after}"
        environment = os.environ | {"NUMBA_CACHE_DIR": ""} | environment
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_a_failed_write_neither_crashes_nor_revives_old_code(run, tmp_path):
    assert run(1) == ["1"]
    indexes, code = (set(tmp_path.rglob(pattern)) for pattern in ("*.nbi", "*.nbc"))
    assert run(2, before=NEARLY_FULL) == ["2"]
    assert set(tmp_path.rglob("*.nbi")) > indexes and set(tmp_path.rglob("*.nbc")) == code
    assert run(2) == ["2"]


def test_the_quick_cache_spares_the_compiler_and_numba_can_do_without_it(run, tmp_path):
    hits = "print(sum(edited.answer.stats.cache_hits.values()))"
    report = f"import sys; {hits}; print(len(sys.modules))"
    run(1)
    _, quick_hits, quick = run(1, after=report)
    hide = "import sentilab.kernels as k; k._quick_cache = lambda: None"
    _, plain_hits, plain = run(1, before=hide, after=report)
    assert quick_hits == plain_hits == "1"
    assert int(plain) > int(quick) + 100

    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert run(1) == ["1"]


def test_nothing_needs_to_be_writable(run, tmp_path):
    (blocked := tmp_path / "__pycache__").touch()  # a file in a folder's place stops even root
    assert run(3, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["3"]


def test_a_stream_keeps_its_order_and_reads_little_ahead(monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    second_done, numbers = threading.Event(), iter(range(50))

    def slow_first(number):
        if number == 0:
            second_done.wait()
        second_done.set()
        return number

    results = streamed(slow_first, numbers)
    assert [next(results), next(results)] == [0, 1]
    assert next(numbers) <= 4
