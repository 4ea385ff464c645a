"""Speed, memory and agreement beside the peers. Run each as `python -m benchmarks.NAME --help`."""
