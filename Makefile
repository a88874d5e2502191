PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test check format lock faults ynab-spec

demo: $(INSTALLED)
	@$(BIN)/steward demo

test: check
	@scripts/install-test-servers
	$(BIN)/pytest -n auto

check: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# The long fault run. `make test` has a short one.
faults: $(INSTALLED)
	@scripts/install-test-servers
	$(BIN)/python -m tests.faults --mails 2000 --kills 200 --seed $(or $(SEED),1)

# Holds the traffic of the YNAB tests against YNAB's OpenAPI file, which is not kept here.
ynab-spec: $(INSTALLED)
	@test -f "$(SPEC)" || { echo "Name the file: make ynab-spec SPEC=open_api_spec.yaml"; exit 2; }
	STEWARD_YNAB_SPEC="$(SPEC)" $(BIN)/pytest tests/ledgers -k ynab

# Needs uv. Keeps the versions already pinned unless pyproject.toml rules them out.
lock:
	uv pip compile --universal --no-header --quiet --python-version 3.11 --all-extras \
		pyproject.toml -o requirements.lock

$(INSTALLED): pyproject.toml requirements.lock
	@PYTHON=$(PYTHON) scripts/install
	@touch $@
