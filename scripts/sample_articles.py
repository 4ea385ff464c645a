from lexitone.corpus.extract import Extractor, extract_shard
from lexitone.io.files import write_json
from lexitone.text.language import Language
from lexitone.workflow.job import running

with running() as job:
    extractor = Extractor(Language(**job.language), job.method, job.sample, job.seed, job.straight_marks)
    shard = job.shard
    tally = extract_shard(
        extractor, shard["files"], shard["part"], shard["parts"], shard["one_of_many"], job.output.articles
    )
    write_json(job.output.titles, tally.pop("titles"))
    write_json(job.output.tally, tally)
