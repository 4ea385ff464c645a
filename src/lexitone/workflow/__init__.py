"""What the Snakefile and its scripts need: settings, staleness and job logs."""
