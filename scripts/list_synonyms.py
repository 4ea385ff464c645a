from lexitone.io.files import write_text
from lexitone.resources.cache import locate
from lexitone.resources.wordnet import WordNet
from lexitone.workflow.job import running

with running() as job:
    pairs = WordNet(locate(job.input.wordnet)).near_synonyms()
    write_text(job.output.pairs, "".join(f"{first}\t{second}\n" for first, second in sorted(pairs)))
