from pathlib import Path

from lexitone.context.curriculum import OWN_FILE_SHARE, SHARES, draw_stream, gather_lessons
from lexitone.context.tables import read_passages, read_sets, write_records
from lexitone.io.files import read_json
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.context.preparing import Preparer
from lexitone.scoring.word.model import WordModel
from lexitone.workflow.job import running

with running() as job:
    preparer = Preparer(WordModel(Path(job.input.words[0]).parent), Pieces(Path(job.input.packed[0]).parent))
    sets, passages = read_sets(job.input.sets), read_passages(job.input.passages)
    lessons = gather_lessons(sets, passages, read_json(job.input.labels), preparer, job.size, job.seed)
    kept = {name: each for name, each in lessons.items() if name not in job.left_out}
    shares = dict.fromkeys(sets, OWN_FILE_SHARE) | SHARES | job.shares
    translations = {int(piece): others for piece, others in read_json(job.input.translations).items()}
    write_records(draw_stream(kept, shares, job.size, preparer, translations, job.seed), job.output.examples)
