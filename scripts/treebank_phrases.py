from lexitone.analysis.phrases import load_parser
from lexitone.evaluation.treebank_phrases import noun_phrase_ratings
from lexitone.io.frames import write_scores
from lexitone.resources.cache import locate
from lexitone.resources.treebank import read_treebank
from lexitone.workflow.job import running

with running() as job:
    trees = read_treebank(locate(job.input.treebank))
    split, seen = (
        ("test", trees["train"] + trees["dev"]) if job.wildcards.part == "phrases" else ("dev", trees["train"])
    )
    ratings = noun_phrase_ratings(trees[split], seen, load_parser(locate(job.input.parser)))
    write_scores(ratings, job.output.ratings)
