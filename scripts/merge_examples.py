import pandas as pd

from lexitone.io.frames import read_frame, write_frame
from lexitone.subjectivity.examples import Example, best_examples
from lexitone.subjectivity.lexicon import folded
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    entries = pd.concat(map(read_frame, job.input.entries))
    quoted = set(folded(entries["word"][entries["quoted"] > 0], Language(**job.language)))
    rows = (row for path in job.input.examples for row in read_frame(path).fillna("").itertuples(index=False))
    examples = best_examples(Example(*row) for row in rows if row[0] in quoted)
    write_frame(pd.DataFrame(examples, columns=Example._fields), job.output.quotations)
