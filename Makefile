export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
INSTALLED := .venv/.installed
SHIPPED = $(addprefix shipped/dvc.yaml:,$(or $(ONLY),detector cover verdicts score_verdicts))
IN_FOLDER = $(if $(FOLDER),--folder "$(FOLDER)")

.PHONY: run test test-models lint format shipped data bench gpu-check experiment dry-run table compare errors rating-sheet ratings install git

run: install git  ## Run both tracks, and print the results
	$(BIN)/dvc repro
	@echo && cat artifacts/report.md

test: install  ## Run the tests, on tiny models and offline
	$(BIN)/pytest

test-models: install  ## Check the default models' verdicts on plain cases; downloads them
	$(BIN)/pytest tests/real_models

lint: install  ## Check style, types and the order of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: install
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

shipped: install  ## Rebuild and score the weights in the package, after `make data` [ONLY=cover]
	$(BIN)/dvc unfreeze $(SHIPPED)
	$(BIN)/dvc repro --single-item $(SHIPPED); status=$$?; $(BIN)/dvc freeze $(SHIPPED); exit $$status

data: install  ## Get the public datasets [MIRROR=folder]
	@$(BIN)/python -m scripts.get_data $(if $(MIRROR),--mirror "$(MIRROR)")

bench: install  ## Time us beside the peers, after `make data` and `make run` [ONLY="nli check"]
	sh scripts/install.sh bench
	$(BIN)/python -m benchmarks.speed $(ONLY)
	$(if $(ONLY),,$(BIN)/python -m benchmarks.scale)

gpu-check: install  ## Try the papers' own scale on a GPU, with random weights [TINY=1 needs none]
	$(BIN)/python -m benchmarks.gpu $(if $(TINY),--tiny)

experiment: install git  ## Run a preset: PRESET=name [SET="key=value ..."] [CALLED=name]
	@$(BIN)/python -m scripts.experiment "$(PRESET)" $(SET) $(if $(CALLED),--name "$(CALLED)")

dry-run: install  ## Check a preset's data, keys and models, and count tokens: PRESET=name
	@$(BIN)/python -m scripts.dry_run "$(PRESET)" $(SET)

table: install  ## Gather a preset's runs, beside the paper's figures: PRESET=name
	@$(BIN)/python -m scripts.table "$(PRESET)" $(SET) $(if $(CALLED),--name "$(CALLED)")

compare: install  ## Test whether two experiments differ: A=name B=name [TASK=name] [SEEDS="1 2"]
	@$(BIN)/python -m scripts.compare "$(A)" "$(B)" $(if $(TASK),--task "$(TASK)") --seeds "$(SEEDS)"

errors: install  ## List a detector's errors, or what another fixed and broke: A=name [B=name]
	@$(BIN)/python -m scripts.errors "$(A)" $(B)

rating-sheet: install  ## Export summaries for raters: RUNS="name ..." [CLAIMS=40] [FOLDER=path]
	@$(BIN)/python -m scripts.rating_sheet $(RUNS) $(if $(CLAIMS),--claims $(CLAIMS)) $(IN_FOLDER)

ratings: install  ## Score the raters' sheets: SHEETS="file ..." [FOLDER=path]
	@$(BIN)/python -m scripts.ratings $(SHEETS) $(IN_FOLDER)

install: $(INSTALLED)

git:
	@sh scripts/ensure_git.sh

$(INSTALLED): pyproject.toml constraints.txt
	sh scripts/install.sh
	@touch $@
