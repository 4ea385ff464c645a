from lexitone.io.frames import read_frame
from lexitone.learning.vectors import COMMON_ENGLISH_WORDS, COMMON_WORDS, cut_vectors
from lexitone.resources.cache import locate
from lexitone.subjectivity.lexicon import words_needing_vectors
from lexitone.text.language import Language
from lexitone.text.words import lower_words
from lexitone.workflow.job import running

with running() as job:
    language, use = Language(**job.language), job.wildcards.use
    if use == "subjectivity":
        wanted = set(words_needing_vectors(read_frame(job.input.words[0]), language))
    else:
        wanted = {
            word
            for path in job.input.words
            for term in read_frame(path)["term"]
            for word in lower_words(term, language)
        }
    common = COMMON_ENGLISH_WORDS if language.code == "en" else COMMON_WORDS
    for_model = use in ("subjectivity", "polarity")
    vectors = cut_vectors(locate(job.input.source), wanted, common if for_model else 0, language.capitalised_nouns)
    vectors.save(job.output.vectors)
