from lexitone.evaluation.wee import describe_groups, mpqa_effects, mpqa_groups
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_mpqa
from lexitone.workflow.job import running

with running() as job:
    vocabulary = read_frame(job.input.vocabulary)
    groups = mpqa_groups(vocabulary["word"], read_mpqa(locate(job.input.mpqa)))
    scores = vocabulary["quote_score"]
    by_group = {"in MPQA": scores[groups != "N"]} | {name: scores[groups == name] for name in "SWN"}
    write_frame(vocabulary.assign(group=groups), job.output.words)
    write_frame(describe_groups(by_group), job.output.groups)
    write_frame(mpqa_effects(vocabulary, groups), job.output.effects)
