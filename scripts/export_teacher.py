from pathlib import Path

from lexitone.resources.cache import locate
from lexitone.training.encoded_examples import read_examples
from lexitone.training.export import export_network
from lexitone.training.loop import load_weights
from lexitone.training.network import Network
from lexitone.training.teacher_pieces import TeacherPieces
from lexitone.workflow.job import running

with running() as job:
    folder, rows = locate(job.input.encoder), [each.ids for each in read_examples(job.input.examples)]
    load_weights(network := Network(folder), Path(job.input.checkpoint[0]))
    export_network(network, TeacherPieces(folder), rows, Path(job.output.network))
