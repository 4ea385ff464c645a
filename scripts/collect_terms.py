import pandas as pd

from lexitone.evaluation.ersoy import EXAMPLE_PHRASES
from lexitone.io.frames import read_frame, write_frame
from lexitone.workflow.job import running

with running() as job:
    terms = {term for path in job.input.tables for term in read_frame(path)["term"]}
    terms.update(EXAMPLE_PHRASES if job.examples else ())
    write_frame(pd.DataFrame({"term": sorted(terms)}), job.output.terms)
