"""How many of a table's rows each label stands for, given how its sample was drawn."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lexitone.errors import LexitoneError
from lexitone.studies.row_marks import SUM_MODULUS, RowMark

MAX_UNLABELLED_SHARE = 0.05


class Design:
    """Samples of one table count by their numbers of labels. Samples of its parts count by the parts' sizes."""

    def __init__(self, labelled: Sequence[tuple[str, RowMark]], table_sum: int) -> None:
        """Each label comes with its study. `table_sum` is that of the table that is being compared."""
        marks = dict(labelled)
        sizes = {mark.table_sum: mark.table_rows for mark in marks.values()}
        self.is_in_parts = (sum(sizes) - table_sum) % SUM_MODULUS == 0
        if len(set(sizes.values())) > 1 and not self.is_in_parts:
            raise LexitoneError(
                f"these samples are of tables with {' and '.join(f'{size:,}' for size in sizes.values())} rows, which "
                "do not make up this one; give the answers of one table, or sample the rows that it gained on their own"
            )
        self.covered = sum(sizes.values()) if self.is_in_parts else max(sizes.values())
        self.in_part = Counter(self._part(mark) for _, mark in labelled)
        self.in_study = Counter(study for study, _ in labelled)
        self.in_stratum = Counter((study, mark.stratum) for study, mark in labelled)
        self.is_stratified = len(self.in_stratum) > len(marks) or len(self.in_part) > 1
        reached = Counter[str]()
        for (study, _), rows in {(study, mark.stratum): mark.stratum_rows for study, mark in labelled}.items():
            reached[study] += rows
        self.unlabelled = max(1 - reached[study] / mark.drawn_from for study, mark in marks.items())
        if self.unlabelled > MAX_UNLABELLED_SHARE:
            raise LexitoneError(
                f"the sample was drawn by groups, and those with {self.unlabelled:.0%} of the rows have no label yet; "
                "answer more of its questions"
            )

    def _part(self, mark: RowMark) -> int:
        return mark.table_sum if self.is_in_parts else 0

    def weight(self, study: str, mark: RowMark) -> float:
        share = self.in_study[study] / self.in_part[self._part(mark)]
        return share * mark.stratum_rows / self.in_stratum[study, mark.stratum]

    def notes(self, rows: int) -> Iterator[str]:
        if self.unlabelled:
            yield f"The sampled groups with {self.unlabelled:.1%} of the rows have no label, and so no say."
        if rows > self.covered:
            yield (
                f"The table has gained {rows - self.covered:,} rows since the sample was drawn. The correction takes "
                "them to be like the others. If they are not, sample the new rows on their own, and give both answers."
            )
