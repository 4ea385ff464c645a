from pathlib import Path

from lexitone.io.files import read_json
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.masking.masks import Masker
from lexitone.scoring.word.word_model import WordModel
from lexitone.training.curriculum import OWN_FILE_SHARE, SHARES, draw_stream, gather_lessons
from lexitone.training.work_files import read_passages, read_sets, write_records
from lexitone.workflow.job import running

with running() as job:
    masker = Masker(WordModel(Path(job.input.words[0]).parent), Pieces(Path(job.input.packed[0]).parent))
    sets, passages = read_sets(job.input.sets), read_passages(job.input.passages)
    lessons = gather_lessons(sets, passages, read_json(job.input.labels), masker, job.size, job.seed)
    kept = {name: each for name, each in lessons.items() if name not in job.left_out}
    shares = dict.fromkeys(sets, OWN_FILE_SHARE) | SHARES | job.shares
    translations = {int(piece): others for piece, others in read_json(job.input.translations).items()}
    write_records(draw_stream(kept, shares, job.size, masker, translations, job.seed), job.output.examples)
