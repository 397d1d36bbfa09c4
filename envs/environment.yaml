# For conda users, from the project's root:
#   conda env create -f envs/environment.yaml && conda activate sentilab && pip install --no-deps -e .
name: sentilab
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - cxx-compiler
  - make
  - pip
  - pip: [-r requirements.txt]
