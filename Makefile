export PATH := $(CURDIR)/.venv/bin:$(PATH)
BIN := .venv/bin
INSTALLED := .venv/.installed
SHIPPED = $(addprefix shipped/dvc.yaml:,$(or $(ONLY),detector cover retractions heads calibrations score_verdicts answers))
IN_FOLDER = $(if $(FOLDER),--folder "$(FOLDER)")
OF_TASK = $(if $(TASK),--task "$(TASK)")
IN_FORMAT = $(if $(FORMAT),--format "$(FORMAT)")
NAMED = $(if $(CALLED),--name "$(CALLED)")
MODEL_OF_detection = detector
MODEL_OF_verification = verifier
export CLAIMSEEK_MIRROR := $(or $(MIRROR),$(CLAIMSEEK_MIRROR))

.PHONY: run help test test-models lint format shipped data bench gpu-check experiment sweep apply
.PHONY: dry-run table compare errors rating-sheet ratings install git

run: install git  ## Run both tracks, and print the results [TRACK=detection or verification]
	$(BIN)/dvc repro $(if $(TRACK),report_$(TRACK) export_$(MODEL_OF_$(TRACK)))
	@echo && cat artifacts/$(if $(TRACK),$(TRACK)/)report.md

help:  ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "%-13s %s\n", $$1, $$2}' Makefile

test: install  ## Run the tests, on tiny models and offline
	OMP_WAIT_POLICY=passive $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-models: install  ## Check the default models' verdicts on plain cases; downloads them
	$(BIN)/pytest tests/real_models

lint: install  ## Check style, types and the order of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: install  ## Mend the style
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

shipped: install  ## Rebuild and score the weights in the package, after `make data` [ONLY=cover]
	$(BIN)/dvc unfreeze $(SHIPPED)
	$(BIN)/dvc repro --single-item $(SHIPPED); status=$$?; $(BIN)/dvc freeze $(SHIPPED); exit $$status

data: install  ## Get all public datasets now, and not when a run needs one [MIRROR=folder]
	@$(BIN)/python -m scripts.get_data $(if $(MIRROR),--mirror "$(MIRROR)")

bench: install  ## Time us beside the peers, after `make data` and `make run` [ONLY="nli check"]
	sh scripts/install.sh bench
	$(BIN)/python -m benchmarks.speed $(ONLY)
	$(if $(ONLY),,$(BIN)/python -m benchmarks.scale)
	$(if $(ONLY),,$(BIN)/python -m benchmarks.serving)
	$(if $(ONLY),,$(BIN)/python -m benchmarks.library)
	$(if $(ONLY),,$(BIN)/python -m benchmarks.answers)

gpu-check: install  ## Try the papers' own scale on a GPU, with random weights [TINY=1 needs none]
	$(BIN)/python -m benchmarks.gpu $(if $(TINY),--tiny)

experiment: install git  ## Run a preset: PRESET=name [SET="key=value ..."] [CALLED=name]
	@$(BIN)/python -m scripts.experiment "$(PRESET)" $(SET) $(NAMED)

sweep: install git  ## Find a parameter's best value: PARAM=name VALUES="80 90" [PRESET= SET= TASK= SEEDS= CALLED=]
	@$(BIN)/python -m scripts.sweep --preset "$(PRESET)" $(addprefix --set=,$(SET)) $(OF_TASK) --seeds "$(SEEDS)" $(NAMED) -- "$(PARAM)" $(VALUES)

apply: install git  ## Bring back an experiment or a commit, with its data: RUN=name
	@$(BIN)/python -m scripts.apply "$(RUN)"

dry-run: install  ## Check a preset's data, keys and models, and count tokens: PRESET=name
	@$(BIN)/python -m scripts.dry_run "$(PRESET)" $(SET)

table: install  ## Gather a preset's runs, beside the paper's figures: PRESET=name [TASK=] [FORMAT=csv or latex]
	@$(BIN)/python -m scripts.table "$(PRESET)" $(SET) $(NAMED) $(OF_TASK) $(IN_FORMAT)

compare: install  ## Test whether two experiments differ: A=name B=name [TASK=name] [SEEDS="1 2"] [FORMAT=]
	@$(BIN)/python -m scripts.compare "$(A)" "$(B)" $(OF_TASK) --seeds "$(SEEDS)" $(IN_FORMAT)

errors: install  ## List a run's errors, or what another fixed and broke: A=name [B=name] [TASK=name]
	@$(BIN)/python -m scripts.errors "$(A)" $(B) $(OF_TASK)

rating-sheet: install  ## Export summaries for raters: RUNS="name ..." [CLAIMS=40] [FOLDER=path]
	@$(BIN)/python -m scripts.rating_sheet $(RUNS) $(if $(CLAIMS),--claims $(CLAIMS)) $(IN_FOLDER)

ratings: install  ## Score the raters' sheets: SHEETS="file ..." [FOLDER=path]
	@$(BIN)/python -m scripts.ratings $(SHEETS) $(IN_FOLDER)

install: $(INSTALLED)  ## Install into .venv

git:
	@sh scripts/ensure_git.sh

$(INSTALLED): pyproject.toml constraints.txt
	sh scripts/install.sh
	@touch $@
