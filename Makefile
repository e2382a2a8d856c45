PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
FOLDERS := plainpress tasks worker exporter

.PHONY: demo test test-quick test-large bench bench-gpu browser lint splitter scales lexicon ranker student

demo: $(VENV)/.runtime
	$(BIN)/plainpress show examples/articles.jsonl --level A2

test: lint browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The tests that need no server, browser or training.
test-quick: $(VENV)/.dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m 'not slow'

# Real weights and sizes, a real WordPress and Ceph, and the CPU image. ENGLISH and GERMAN name JSON Lines files of news.
# WORDPRESS_IMPORTER may name the folder of that plugin, BASE_IMAGE the image to build on, and LARGE one file of tests.
LARGE ?= tests/large
LARGE_PACKAGES := wordpress mariadb-server php-cli php-mysql php-xml radosgw ceph-mon ceph-osd buildah debootstrap
test-large: $(VENV)/.dev
	@dpkg -s $(LARGE_PACKAGES) >/dev/null 2>&1 || { [ "$$(id -u)" = 0 ] || as=sudo; $$as apt-get update -qq && \
	  $$as env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(LARGE_PACKAGES); }
	$(INSTALL) gguf
	$(BIN)/pytest $(LARGE) --capture=no

# ARTICLES names a file of 800 English news articles. The models and the figures go to build/bench/.
bench: $(VENV)/.dev
	$(INSTALL) ctranslate2
	$(BIN)/python benchmarks/generation.py $(ARTICLES)
	$(BIN)/python benchmarks/encoder.py build/bench/all-fp32
	$(BIN)/python benchmarks/runner.py $(ARTICLES)

# Only its install, `make .venv/.gpu`, needs the network.
bench-gpu: export HF_HUB_OFFLINE = 1
bench-gpu: $(VENV)/.gpu
	$(BIN)/python benchmarks/gpu_parity.py $(ARTICLES)
	$(BIN)/python benchmarks/generation.py $(ARTICLES) --device cuda --count 128

$(VENV)/.gpu: export HF_HUB_OFFLINE = 0
$(VENV)/.gpu: $(VENV)/.dev
	$(INSTALL) --editable '.[cuda]'
	$(BIN)/hf download facebook/bart-large-cnn --include '*.json' '*.txt' '*.safetensors'
	$(BIN)/plainpress doctor --fetch
	$(BIN)/plainpress model add en
	@touch $@

# The report is tested in Chromium. Where apt is not the package manager, install it first, or set CHROMIUM to its path.
browser:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { [ "$$(id -u)" = 0 ] || as=sudo; \
	  $$as apt-get update -qq && $$as env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; }

# mypy and import-linter do not follow the package mapping, so they get a tree in the installed shape.
lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/tree && mkdir -p build/tree
	cp -R plainpress build/tree/ && cp -R tasks worker exporter build/tree/plainpress/
	cd build/tree && $(abspath $(BIN))/mypy --config-file ../../pyproject.toml --cache-dir ../mypy -p plainpress
	cd build/tree && $(abspath $(BIN))/lint-imports --config ../../pyproject.toml --no-cache

# Trains the shipped weights anew. docs/splitter.md says what DATA must hold.
splitter: $(VENV)/.dev
	$(BIN)/plainpress model train-splitter -o tasks/models/splitter --credits exporter/splitter/credits.toml \
	  $(DATA)/split/wikisplit.en.train.jsonl.gz \
	  $(DATA)/split/wikisplit.en.dev.jsonl.gz \
	  $(DATA)/split/porsimples.pt.train.jsonl.gz \
	  $(DATA)/split/porsimples-samedocs.pt.train.jsonl.gz \
	  $(DATA)/split/textcomplexityde.de.train.jsonl.gz \
	  $(DATA)/documents/klexikon.de.train.jsonl.gz \
	  --many $(DATA)/split/minwiki.en.train.jsonl.gz \
	  --many $(DATA)/split/desse.en.train.jsonl.gz \
	  --many $(DATA)/split/desse-nosplit.en.train.jsonl.gz

# Trains the English student into build/student/, on a CPU. docs/student.md says what DATA must hold.
STUDENT := build/student
ON_A_CPU := --freeze 2 --schedule linear --rate 1.5e-4 --batch 12 --accumulation 1 --beams 1 \
  --dropout 0.1 --attention-dropout 0 --label-smoothing 0 --no-gradient-checkpointing
student: $(VENV)/.dev
	$(BIN)/python -m plainpress.exporter.generator.student_pairs $(DATA) $(STUDENT)/pairs
	$(BIN)/plainpress model build facebook/bart-base -o $(STUDENT)/base --decoder-layers 3 --tags en_A2,en_B1 --corpus \
	  $(DATA)/documents/onestopenglish.en.train.jsonl.gz \
	  $(DATA)/documents/swipe.en.dev.jsonl.gz \
	  $(DATA)/split/wikisplit.en.train.jsonl.gz \
	  $(DATA)/split/wikisplit.en.dev.jsonl.gz
	$(BIN)/plainpress model train $(STUDENT)/base $(STUDENT)/pairs/train.jsonl --dev $(STUDENT)/pairs/dev.jsonl \
	  -o $(STUDENT)/tuned --epochs 4 $(ON_A_CPU)
	$(BIN)/plainpress model export $(STUDENT)/tuned -o $(STUDENT)/bundle --precision int8 --careful

# Fits the ranker anew. docs/splitter.md says what DATA must hold.
ranker: $(VENV)/.runtime
	$(BIN)/python -m plainpress.exporter.splitter.ranker $(DATA)

# Fits the level scales anew. docs/levels.md says what DATA must hold.
scales: $(VENV)/.runtime
	$(BIN)/python -m plainpress.exporter.scales $(DATA)

# Writes out the forms of each language's lexicon.txt. german-nouns pins old libraries that its lookup does not use.
lexicon: $(VENV)/.runtime
	$(INSTALL) 'verbecc<2'
	$(INSTALL) --no-deps german-nouns
	mkdir -p build && cd build && $(abspath $(BIN))/python -m plainpress.exporter.lexicon  # verbecc leaves logs

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[export,dev]'
	@touch $@ $(VENV)/.runtime
