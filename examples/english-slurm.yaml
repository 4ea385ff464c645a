# All of English Wikipedia on a cluster: lexitone run --profile slurm
# docs/clusters.md has the time, the disk space and the number of jobs.
corpus: enwiki
contact: null # Put your e-mail address here: Wikimedia asks for it.
threshold: 50
outdir: results-enwiki
