from pathlib import Path

from lexitone.evaluation.subjectivity import sentence_table, subjectivity_scorers
from lexitone.io.files import read_json
from lexitone.io.frames import read_frame, write_frame
from lexitone.resources.cache import locate
from lexitone.resources.labelled_sets import read_test_sentences
from lexitone.resources.lexicons import read_mpqa, read_sentiwordnet
from lexitone.scoring.loading import load_model
from lexitone.workflow.job import running

with running() as job:
    model = load_model(Path(job.input.model[0]).parent)
    mpqa = read_mpqa(locate(job.input.mpqa[0])) if job.input.mpqa else None
    sentiwordnet = read_sentiwordnet(locate(job.input.sentiwordnet[0])) if job.input.sentiwordnet else None
    scorers = subjectivity_scorers(
        model, read_frame(job.input.parts), read_frame(job.input.lexicon), mpqa, sentiwordnet
    )
    benchmarks = read_test_sentences([(locate(path), read_json(path)) for path in job.input.benchmarks], job.language)
    write_frame(sentence_table(benchmarks, scorers, job.seed), job.output.table)
