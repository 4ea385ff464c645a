from lexitone.evaluation.wee import describe_groups, sentiwordnet_agreement, with_sentiwordscore
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_sentiwordnet
from lexitone.workflow.job import running

with running() as job:
    shared = with_sentiwordscore(read_frame(job.input.vocabulary), read_sentiwordnet(locate(job.input.sentiwordnet)))
    scores = {"Quote Score": shared["quote_score"], "SentiWordScore": shared["sentiwordscore"]}
    write_frame(shared, job.output.words)
    write_frame(describe_groups(scores), job.output.scores)
    write_frame(sentiwordnet_agreement(shared), job.output.agreement)
