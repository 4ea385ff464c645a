import os
import subprocess
import sys

import pytest

from lexitone.kernels.marking import compiled, copy, find, kernel

MAIN = """
from helper import OFFSET, twice
from lexitone.kernels.marking import compiled, kernel

@kernel
def result(number):
    return twice(number) + OFFSET

print(compiled(result)(5))
"""
HELPER = (
    "from lexitone.kernels.marking import kernel\nOFFSET = {}\n@kernel\ndef twice(number):\n    return {} * number\n"
)


def test_stored_code_follows_a_helper_and_a_constant_in_another_file(write):
    main, results = write("main.py", MAIN), []
    for offset, factor in ((0, 2), (0, 3), (1, 3)):
        write("helper.py", HELPER.format(offset, factor))
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        results.append(int(subprocess.check_output([sys.executable, main], env=environment)))
    assert results == [10, 15, 16] and list(main.parent.glob("__pycache__/*.nbc"))


@kernel
def _copy_to_comma(data, start, target):
    return copy(data, start, find(data, ord(","), start), target, 0) + data[start]


def test_compiled_code_stays_inside_its_buffers():
    run, target = compiled(_copy_to_comma), bytearray(3)
    assert run(b"abc,d", 0, target) == 3 + ord("a") and target == b"abc"
    for data, start in ((b"abcd,", 0), (b"abc", 3), (b"abc", 9)):
        with pytest.raises(IndexError):
            run(data, start, target)
