# Snakemake applies this profile to every run of the workflow.
scheduler: greedy # The exact scheduler costs more time than it saves.
rerun-incomplete: true # A killed run resumes by itself,
nolock: true # and leaves no stale lock: the workflow takes one that the system frees.
