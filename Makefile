PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test servers check format lock train faults ynab-spec

demo: $(INSTALLED)
	@$(BIN)/steward demo

# One process more than there are cores, since many tests wait for a server.
test:
	@$(MAKE) --no-print-directory -j2 check servers
	$(BIN)/pytest -n $$(($$(nproc) + 1)) --maxprocesses 8 --dist worksteal

servers:
	@scripts/install-test-servers

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The long fault run. `make test` has a short one.
faults: $(INSTALLED) servers
	$(BIN)/python -m tests.faults --mails 2000 --kills 200 --seed $(or $(SEED),1)

# Holds the traffic of the YNAB tests against YNAB's OpenAPI file, which is not kept here.
ynab-spec: $(INSTALLED)
	@test -f "$(SPEC)" || { echo "Name the file: make ynab-spec SPEC=open_api_spec.yaml"; exit 2; }
	STEWARD_YNAB_SPEC="$(SPEC)" $(BIN)/pytest tests/ledgers -k ynab

# Trains the reader and the matcher anew. It takes about 40 minutes on two cores.
train: $(INSTALLED)
	$(BIN)/pip install --quiet -e ".[train]"
	$(BIN)/python -m training

# Needs uv. Keeps the versions already pinned unless pyproject.toml rules them out.
lock:
	uv pip compile --universal --no-header --quiet --python-version 3.11 \
		--extra actual --extra llm --extra oauth --extra dev \
		pyproject.toml -o requirements.lock

$(INSTALLED): pyproject.toml requirements.lock
	@PYTHON=$(PYTHON) scripts/install
	@touch $@
