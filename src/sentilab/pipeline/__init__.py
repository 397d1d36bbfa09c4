"""What the Snakemake workflow is made of: settings, a plan of jobs, and their stages."""
