from lexitone.analysis.document_rows import document_texts
from lexitone.analysis.mention_rows import Search, mention_table
from lexitone.analysis.table_pieces import write_shard
from lexitone.io.files import write_json
from lexitone.scoring.loading import load_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.workflow.job import running

with running() as job:
    model = load_model(job.model["folder"], job.own_words[0], job.model["fast"])
    unreadable: list[str] = []
    texts = document_texts(job.shard["files"], unreadable.append, root=job.root)
    if job.targets[0]:
        columns, rows = mention_table(texts, Search.of(model, job.targets[0]), keep_text=False)
        rows = (row | {"row": row["file"]} for row in rows)
    else:
        options = Options(job.by_sentence, voice=job.voice or "all", keep_text=False, probabilities=job.probabilities)
        columns, rows = scored_table(texts, model, options)
    write_shard(columns, "sentence" if job.by_sentence or job.targets[0] else "", rows, job.output.scored)
    write_json(job.output.unreadable, unreadable)
