from pathlib import Path

from lexitone.resources.cache import locate
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.training.teacher_scores import judge, write_judged
from lexitone.training.work_files import read_records
from lexitone.workflow.job import running

with running() as job:
    texts = [row["text"] for row in read_records(job.input.sentences)][int(job.wildcards.stage) - 1 :: job.stages]
    write_judged(judge(Path(job.input.network), TeacherPieces(locate(job.input.encoder)), texts), job.output.labels)
