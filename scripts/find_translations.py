from pathlib import Path

from lexitone.io.files import write_json
from lexitone.resources.cache import locate
from lexitone.scoring.context.pieces import Pieces
from lexitone.scoring.word.word_model import WordModel
from lexitone.training.network import Network
from lexitone.training.translations import find_translations
from lexitone.workflow.job import running

with running() as job:
    pieces, words = Pieces(Path(job.input.packed[0]).parent), WordModel(Path(job.input.words[0]).parent)
    write_json(job.output.translations, find_translations(Network(locate(job.input.encoder)), pieces, words))
