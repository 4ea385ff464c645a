from lexitone.analysis.evaluation import evaluate_scores
from lexitone.analysis.scored_texts import labelled_texts, with_scores
from lexitone.analysis.table_pieces import read_shards
from lexitone.io.frames import write_frame
from lexitone.workflow.job import running

with running() as job:
    texts, labels = labelled_texts(read_shards(job.input.shards), job.label, job.score)
    for name, table in evaluate_scores(with_scores(texts, None), labels, job.seed).tables.items():
        write_frame(table, job.output[name])
