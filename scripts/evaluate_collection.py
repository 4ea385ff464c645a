from lexitone.analysis.evaluation import evaluate_table
from lexitone.analysis.row_labels import LabelColumn
from lexitone.analysis.scored_texts import Source
from lexitone.analysis.table_pieces import read_shards
from lexitone.io.frames import write_frame
from lexitone.scoring.scores import COLUMNS
from lexitone.workflow.job import naming_settings, running, tell

with running() as job, naming_settings():
    texts, stored = read_shards(job.input.shards), Source(columns={name: name for name in COLUMNS})
    evaluation = evaluate_table(texts, stored, LabelColumn(texts, job.label, job.score, *job.scale), job.seed)
    for name, table in evaluation.tables.items():
        write_frame(table, job.output[name])
    for note in evaluation.notes:
        tell(note)
