from collections import Counter
from pathlib import Path

from lexitone.io.files import read_json
from lexitone.learning.word_rows import credits, terms_of
from lexitone.resources.cache import locate
from lexitone.training.finishing import finish_model
from lexitone.training.lessons import is_held_out
from lexitone.training.loop import load_weights
from lexitone.training.network import Network
from lexitone.training.work_files import read_records, read_sets
from lexitone.workflow.job import running

with running() as job:
    load_weights(network := Network(locate(job.input.encoder)), Path(job.input.checkpoint[0]))
    examples, word_model = read_records(job.input.examples), read_json(job.input.words[0])["built_from"]
    resources = credits(map(read_json, job.input.receipts))
    own_files = job.own_files + word_model["own_files"]
    built_from = {"examples": Counter(each["source"] for each in examples), "seed": job.seed}
    built_from |= {"articles_sha256": word_model["articles_sha256"], "resources": resources, "own_files": own_files}
    description = {"terms": terms_of(resources + word_model["resources"], bool(own_files)), "built_from": built_from}
    development = [row for rows in read_sets(job.input.sets).values() for row in rows if is_held_out(row)]
    parts = [Path(job.input.packed[0]).parent, Path(job.input.words[0]).parent]
    finish_model(Path(job.output[0]).parent, network, parts, examples, development, description)
