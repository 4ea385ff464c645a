from pathlib import Path

from lexitone.files import read_json
from lexitone.frames import read_frame, write_frame
from lexitone.model.benchmarks import sentence_table, subjectivity_scorers
from lexitone.model.scorer import Model
from lexitone.resources.cache import locate
from lexitone.resources.lexicons import read_mpqa, read_sentiwordnet
from lexitone.resources.sentences import read_labelled_sentences
from lexitone.workflow.job import running

with running() as job:
    model = Model(Path(job.input.model[0]).parent)
    mpqa = read_mpqa(locate(job.input.mpqa[0])) if job.input.mpqa else None
    sentiwordnet = read_sentiwordnet(locate(job.input.sentiwordnet[0])) if job.input.sentiwordnet else None
    scorers = subjectivity_scorers(
        model, read_frame(job.input.parts), read_frame(job.input.lexicon), mpqa, sentiwordnet
    )
    names = [read_json(receipt)["name"] for receipt in job.input.benchmarks]
    benchmarks = {
        name: read_labelled_sentences(name, locate(path))
        for name, path in zip(names, job.input.benchmarks, strict=True)
    }
    write_frame(sentence_table(benchmarks, scorers, job.seed), job.output.table)
