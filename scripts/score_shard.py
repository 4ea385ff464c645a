from lexitone.analysis.mention_rows import Search, mention_table
from lexitone.analysis.table_pieces import read_shards, write_shard
from lexitone.scoring.loading import load_model
from lexitone.scoring.rows import Options, scored_table
from lexitone.workflow.job import running

with running() as job:
    model = load_model(job.model["folder"], job.own_words[0], job.model["fast"])
    texts = read_shards([f"{job.input.shards}/{job.wildcards.shard}.jsonl"])
    if job.targets[0]:
        columns, rows = mention_table(texts, Search.of(model, job.targets[0]))
    else:
        options = Options(job.by_sentence, voice=job.voice, probabilities=job.probabilities)
        columns, rows = scored_table(texts, model, options)
    if is_split := job.by_sentence or job.targets[0]:  # `row` counts within one shard.
        rows = (row | {"row": f"{job.wildcards.table}:{int(job.wildcards.shard)}:{row['row']}"} for row in rows)
    write_shard(columns, "sentence" if is_split else texts.text_column, rows, job.output.scored)
