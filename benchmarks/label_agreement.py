"""How well two labellings of the same sentences agree. Both are model-labelled, and neither saw the other.

python -m benchmarks.label_agreement
"""

from collections.abc import Iterator

import numpy as np

from lexitone.studies.agreement import alpha
from lexitone.training.model_labels import REAL_AGAIN, marks_of, read_hashed


def agreement() -> Iterator[tuple[str, float]]:
    first = read_hashed()
    pairs = [(first[key], row) for key, row in read_hashed(REAL_AGAIN).items()]
    for name in ("polarity", "subjectivity"):
        grades = np.array([[float(row[name]) for row in pair] for pair in pairs])
        yield f"{name}, ordinal alpha on {len(pairs)}", alpha(grades, "ordinal")
    marked = [list(map(marks_of, pair)) for pair in pairs if pair[1]["marks"]]
    for name, kinds in (("targets", "+-="), ("loaded words", "!")):
        met = [
            any(other.kind in kinds and other.start < mark.end and mark.start < other.end for other in others)
            for pair in marked
            for marks, others in (pair, pair[::-1])
            for mark in marks
            if mark.kind in kinds
        ]
        yield f"{name} that the other also marks, in {len(marked)}", float(np.mean(met))


if __name__ == "__main__":
    for measure, value in agreement():
        print(f"{measure}: {value:.3f}")
