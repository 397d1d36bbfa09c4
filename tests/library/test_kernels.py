import os
import subprocess
import sys
import threading

import numpy as np
import pytest
from numba import TypingError

from sentilab.kernels import kernel
from sentilab.threads import streamed

MODULE = """
import numpy as np
from sentilab.kernels import kernel
from sentilab.threads import in_threads

@kernel
def inner():
    return {answer}

@kernel(fastmath=True)
def alone():
    return inner()

@kernel
def allocating():
    return np.full(1, inner())
"""
# Room for Numba's index, but not for the machine code that it points to.
NEARLY_FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))"
FULL = NEARLY_FULL.replace("3000", "100")
NUMBA = "import sys; print('numba' in sys.modules)"


@pytest.fixture
def run(tmp_path):
    def run(answer, call="alone()", before="", after="", **environment):
        (tmp_path / "edited.py").write_text(MODULE.format(answer=answer))
        script = f"{before}\nimport edited\nprint(edited.{call})\n{after}"
        environment = os.environ | {"NUMBA_CACHE_DIR": ""} | environment
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_a_compiled_kernel_runs_without_numba_until_it_is_edited(run):
    assert run(1, after=NUMBA) == ["1", "True"]
    assert run(1, after=NUMBA) == ["1", "False"]
    assert run(2, after=NUMBA) == ["2", "True"]


def test_a_damaged_object_file_or_a_full_disk_costs_only_a_compilation(run, tmp_path):
    assert run(1, before=FULL) == ["1"]
    assert list(tmp_path.glob("__pycache__/*")) == []
    run(1)
    (path,) = tmp_path.rglob("*.o")
    path.write_bytes(path.read_bytes()[:-40])
    assert run(1, after=NUMBA) == ["1", "True"]
    assert run(1, after=NUMBA) == ["1", "False"]


def test_processes_and_threads_may_compile_a_kernel_at_once(run, tmp_path):
    in_threads = "in_threads(lambda _: edited.alone(), [1, 2])[1]"
    (tmp_path / "edited.py").write_text(MODULE.format(answer=1))
    command = [sys.executable, "-B", "-c", f"import edited; print(edited.{in_threads})"]
    environment = os.environ | {"NUMBA_CACHE_DIR": "", "NUMBA_NUM_THREADS": "2"}
    started = [
        subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE)
        for _ in range(2)
    ]
    assert [each.communicate()[0].split() for each in started] == [[b"1"], [b"1"]]
    assert [path.suffix for path in tmp_path.glob("__pycache__/*")] == [".o"]
    assert run(1, after=NUMBA) == ["1", "False"]


def test_a_failed_write_of_numbas_neither_crashes_nor_revives_old_code(run, tmp_path):
    assert run(1, "allocating()") == ["[1]"]
    code = set(tmp_path.rglob("*.nbc"))
    assert run(2, "allocating()", before=NEARLY_FULL) == ["[2]"]
    assert set(tmp_path.rglob("*.nbc")) == code != set()
    assert run(2, "allocating()") == ["[2]"]

    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert run(2, "allocating()") == ["[2]"]


def test_nothing_needs_to_be_writable(run, tmp_path):
    (blocked := tmp_path / "__pycache__").touch()  # a file in a folder's place stops even root
    both = "alone(), edited.allocating()"
    assert run(3, both, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["3", "[3]"]


@kernel
def add_to_last_column(matrix, number, mask):
    for row in range(len(matrix)):
        if mask is None or mask[row]:
            matrix[row, -1] += number
    return matrix[0, -1]


@kernel
def checked(number):
    if number < 0:
        raise ValueError("negative")
    return number


def test_arguments_of_any_type_and_layout_reach_a_kernel():
    matrix = np.zeros((2, 3), np.float32)
    assert add_to_last_column(matrix, 0.5, None) == 0.5
    assert add_to_last_column(matrix, np.uint8(200), np.array([False, True])) == 0.5
    assert add_to_last_column(matrix[:, :2], 7, None) == 7
    assert matrix.tolist() == [[0, 7, 0.5], [0, 7, 200.5]]


def test_a_kernel_may_raise_and_cannot_write_to_a_read_only_array():
    assert checked(2**63) == 2**63
    with pytest.raises(ValueError, match="negative"):
        checked(-1)
    with pytest.raises(TypingError):
        add_to_last_column(np.frombuffer(bytes(8)).reshape(1, 1), 1, None)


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
    assert next(numbers) <= 6
