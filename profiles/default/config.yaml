# Stamps decide what reruns, so Snakemake need only look for missing outputs.
rerun-triggers: mtime
# Resume after a kill without --unlock. The workflow takes a lock that dies with its process.
rerun-incomplete: true
nolock: true
keep-going: true
# Jobs are forked from one process that has already imported the libraries.
force-use-threads: true
scheduler: greedy
