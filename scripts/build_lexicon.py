from lexitone.io.files import write_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_word_list
from lexitone.subjectivity.lexicon import build_lexicon, select_words, stop_list
from lexitone.text.language import Language
from lexitone.workflow.job import running, tell

with running() as job:
    word_list = read_word_list(locate(job.input.word_list[0])) if job.input.word_list else None
    words, tally = select_words(read_frame(job.input.counts), job.threshold, stop_list(job.stop_words), word_list)
    estimates, rated = read_frame(job.input.estimates), read_frame(job.input.rated)
    write_frame(build_lexicon(words, estimates, rated, Language(**job.language)), job.output.lexicon)
    write_json(job.output.tally, tally)
    tell(f"The lexicon is ready: {job.output.lexicon}")
