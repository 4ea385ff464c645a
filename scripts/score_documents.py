from lexitone.analysis.document_rows import document_texts
from lexitone.analysis.mention_rows import Search, mention_table
from lexitone.analysis.table_pieces import write_shard
from lexitone.io.documents.readers import Unread
from lexitone.io.files import write_json
from lexitone.scoring.loading import load_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.workflow.job import in_settings, running

with running() as job:
    model = load_model(job.model["folder"], job.own_words[0], job.model["fast"])
    unread: list[Unread] = []
    texts = document_texts(job.shard["files"], unread.append, job.encoding, job.root)
    if job.targets[0]:
        columns, rows = mention_table(texts, Search.of(model, job.targets[0]), keep_text=False)
    else:
        options = Options(job.by_sentence, voice=job.voice or "all", keep_text=False, probabilities=job.probabilities)
        columns, rows = scored_table(texts, model, options)
    if is_split := job.by_sentence or job.targets[0]:  # `row` counts within one shard.
        rows = (row | {"row": f"{job.wildcards.shard}:{row['row']}"} for row in rows)
    write_shard(columns, "sentence" if is_split else "", rows, job.output.scored)
    write_json(job.output.unread, [in_settings(each.problem) for each in unread])
