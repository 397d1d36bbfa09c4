logger: sentilab
# Resume after a kill with the plain command. The workflow's own lock dies with its process.
rerun-incomplete: true
nolock: true
keep-going: true
# Jobs are forked from one process that has already imported the libraries.
force-use-threads: true
# Weighing hundreds of ready jobs would take longer than most of them do.
scheduler: greedy
scheduler-subsample: 40
# All but source-cache, which would need a writable home.
shared-fs-usage:
  - input-output
  - persistence
  - software-deployment
  - software-deployment-cache
  - sources
  - storage-local-copies
