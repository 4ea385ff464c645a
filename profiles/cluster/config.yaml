# Any scheduler with a submit command. This one is for PBS; replace it with --cluster-generic-submit-cmd.
__use_yte__: true
__definitions__:
  - from lexitone.workflow.scheduler import profile_options
# With PBS, Slurm, LSF or Grid Engine, these notice a killed job, and cancel the queued ones on Ctrl-C.
?for option, command in profile_options().items():
  ?option: ?command
jobscript: jobscript.sh
executor: cluster-generic
cluster-generic-submit-cmd: qsub -V -l select=1:ncpus={threads}:mem={resources.mem_mb}mb,walltime=$(({resources.runtime} * 60))
jobs: 200
retries: 2 # Memory and time grow with each attempt.
latency-wait: 60
local-cores: 2
# Starting a job costs seconds, so quick rules share one.
groups:
  - count_tokens=count
  - weigh_quotations=count
  - draw_figure=figures
  - read_ratings=ratings
group-components:
  - count=4
  - figures=12
  - ratings=16
