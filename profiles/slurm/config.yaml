# snakemake --profile profiles/slurm, after pip install ".[slurm]"
executor: slurm
jobs: 50
latency-wait: 30
default-resources:
  runtime: 240
