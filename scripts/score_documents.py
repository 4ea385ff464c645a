from lexitone.analysis.document_rows import document_texts
from lexitone.analysis.table_pieces import write_shard
from lexitone.io.files import write_json
from lexitone.scoring.loading import load_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.workflow.job import running

with running() as job:
    model = load_model(job.model["folder"], job.own_words[0], job.model["fast"])
    unreadable: list[str] = []
    texts = document_texts(job.shard["files"], unreadable.append, root=job.root)
    columns, rows = scored_table(
        texts,
        model,
        Options(job.by_sentence, voice=job.voice or "all", keep_text=False, probabilities=job.probabilities),
    )
    write_shard(columns, "sentence" * job.by_sentence, rows, job.output.scored)
    write_json(job.output.unreadable, unreadable)
