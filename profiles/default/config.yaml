# Stamps decide what reruns, so Snakemake need only look for missing outputs.
rerun-triggers: mtime
# Resume after a kill with the plain command. An output is renamed into place, so one that exists
# is complete, and the workflow takes a lock of its own that dies with its process.
ignore-incomplete: true
nolock: true
keep-going: true
# Jobs are forked from one process that has already imported the libraries.
force-use-threads: true
scheduler: greedy
