from lexitone.evaluation.wee import overlaps
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_mpqa, read_sentiwordnet, read_word_list
from lexitone.workflow.job import running

with running() as job:
    lexicons = {"Wikipedia": set(read_frame(job.input.vocabulary)["word"])}
    if job.input.mpqa:
        lexicons["MPQA"] = set(read_mpqa(locate(job.input.mpqa[0])))
    lexicons["SentiWordNet"] = read_word_list(locate(job.input.word_list)).intersection(
        read_sentiwordnet(locate(job.input.sentiwordnet))
    )
    write_frame(overlaps(lexicons), job.output.overlaps)
