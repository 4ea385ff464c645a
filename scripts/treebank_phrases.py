from lexitone.analysis.phrases import load_parser
from lexitone.evaluation.treebank import noun_phrase_ratings
from lexitone.io.frames import write_scores
from lexitone.resources.cache import locate
from lexitone.resources.treebank import read_treebank
from lexitone.workflow.job import running

with running() as job:
    trees = read_treebank(locate(job.input.treebank))
    ratings = noun_phrase_ratings(trees["test"], trees["train"] + trees["dev"], load_parser(locate(job.input.parser)))
    write_scores(ratings, job.output.ratings)
