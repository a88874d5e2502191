PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test check format lock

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

# Needs uv. Keeps the versions already pinned unless pyproject.toml rules them out.
lock:
	uv pip compile --universal --no-header --quiet --python-version 3.11 --all-extras \
		pyproject.toml -o requirements.lock

$(INSTALLED): pyproject.toml requirements.lock
	@PYTHON=$(PYTHON) scripts/install
	@touch $@
