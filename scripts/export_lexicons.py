from pathlib import Path

from lexitone.io.files import write_text
from lexitone.io.frames import read_frame
from lexitone.scoring.word.storage import open_model
from lexitone.subjectivity.exports import mpqa_clues, vader_lexicon
from lexitone.workflow.job import running

with running() as job:
    description, words = open_model(Path(job.input.model[0]).parent)
    write_text(job.output.vader, vader_lexicon(words, description["grammar"]))
    write_text(job.output.mpqa, "".join(mpqa_clues(list(read_frame(job.input.lexicon)["word"]), words)))
