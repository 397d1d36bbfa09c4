# make            set up .venv, then run both papers
# make test       set up, then run the tests
# make lint       ruff and mypy
# make benchmark  time sentilab against its peers
# make reference  run both papers, and copy the results to results/reference
# make starter    build the starter's head anew
# make pins       choose the versions in envs/ anew

CORES ?= 8
VENV := .venv/bin
INSTALL := $(VENV)/python -m uv pip install --quiet --compile-bytecode --python $(VENV)/python
SUITABLE := -c 'import sys; assert (3, 11) <= sys.version_info < (3, 13)' 2>/dev/null
PYTHON ?= $(shell for p in python3 python3.12 python3.11; do $$p $(SUITABLE) && echo $$p && exit; done; \
	uv python install 3.12 >/dev/null 2>&1 && uv python find 3.12)

.PHONY: run setup test lint benchmark reference starter pins

run: setup
	@$(VENV)/python -m snakemake --cores $(CORES)

setup: .venv/installed

test: .venv/installed-dev
	$(VENV)/python -m pytest --numprocesses auto --dist worksteal

lint: .venv/installed-dev
	$(VENV)/ruff check .
	$(VENV)/ruff format --check .
	$(VENV)/python -m mypy

benchmark: setup
	$(INSTALL) vowpalwabbit gensim
	$(VENV)/python -m benchmarks

reference: setup
	$(VENV)/python -m snakemake --cores $(CORES) --config strict=true
	rm -rf results/reference
	mkdir results/reference
	cd results/papers && cp -R report.html scores.csv claims.csv tables figures ../reference

starter: setup
	$(VENV)/python -m snakemake starter --cores $(CORES)
	cp results/papers/starter.npz src/sentilab/classifiers/

COMPILE := $(VENV)/python -m uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--fork-strategy fewest --no-header --no-annotate
pins: .venv/created
	$(COMPILE) --output-file envs/requirements.txt
	$(COMPILE) --group dev --constraints envs/requirements.txt --output-file envs/requirements-dev.txt

.venv/created:
	@test -n "$(PYTHON)" || { echo "sentilab needs Python 3.11 or 3.12. Install one, or run make PYTHON=/its/path." >&2; exit 1; }
	@command -v "$${CXX:-c++}" >/dev/null || { echo "sentilab needs a C++ compiler, to build KenLM." >&2; exit 1; }
	"$(PYTHON)" -m venv .venv
	$(VENV)/python -m pip install --quiet uv
	@touch $@

.venv/installed: .venv/created envs/requirements.txt pyproject.toml
	$(INSTALL) --requirements envs/requirements.txt --editable .
	$(VENV)/python -m compileall -q src
	@touch $@

.venv/installed-dev: .venv/installed envs/requirements-dev.txt
	$(INSTALL) --requirements envs/requirements-dev.txt
	@touch $@
