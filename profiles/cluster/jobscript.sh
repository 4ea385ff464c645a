#!/bin/sh
# Grid Engine may ignore the line above, and start csh.
#$ -S /bin/sh
# properties = {properties}
# A job that succeeds leaves a mark under its number. lexitone.workflow.scheduler takes any other end for a failure.
number=$(echo "$SLURM_JOB_ID $PBS_JOBID $LSB_JOBID $JOB_ID" | grep -o '[0-9][0-9]*' | head -n 1)
trap 'exit 1' HUP INT TERM
trap '[ $? = 0 ] && [ -n "$number" ] && touch ".snakemake/succeeded-$number"' EXIT
{exec_job}
