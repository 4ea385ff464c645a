from lexitone.analysis.word_list_tools import TOOLS
from lexitone.evaluation.peers import transformer_predictions
from lexitone.evaluation.sentence_benchmarks import all_texts, write_system
from lexitone.resources.cache import locate
from lexitone.training.work_files import read_sets
from lexitone.workflow.job import running

with running() as job:
    texts = all_texts(read_sets(job.input.sets), with_subjectivity=not job.input.model)
    if job.input.model:
        write_system(texts, transformer_predictions(locate(job.input.model[0]), texts), job.output.scores)
    else:
        write_system(texts, TOOLS[job.wildcards.peer](texts), job.output.scores)
