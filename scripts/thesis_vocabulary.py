from lexitone.evaluation.wee import describe_groups
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_word_list
from lexitone.subjectivity.lexicon import select_words, stop_list
from lexitone.workflow.job import running

with running() as job:
    word_list = read_word_list(locate(job.input.word_list[0])) if job.input.word_list else None
    unfiltered, _ = select_words(read_frame(job.input.counts), 1, stop_list(job.stop_words), word_list)
    lexicon = read_frame(job.input.lexicon)
    vocabulary = lexicon[lexicon["word"].isin(unfiltered["word"])]
    write_frame(unfiltered, job.output.unfiltered)
    write_frame(vocabulary, job.output.vocabulary)
    groups = {"all": unfiltered["quote_score"], "above threshold": vocabulary["quote_score"]}
    write_frame(describe_groups(groups), job.output.distribution)
