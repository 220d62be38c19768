# Each target first installs what it is missing. docs/install.md has the details.

VERSION := $(shell cat .python-version)
PYTHON ?= $(VERSION)
LESSON ?=
PYTEST_OPTIONS ?=

BIN := .venv/bin
UV := .uv/bin/uv
INSTALL := $(UV) pip install --quiet --python .venv --constraints constraints.txt
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)

# pycairo and ManimPango are compiled against these.
BUILD_PACKAGES := build-essential pkg-config python3-dev python3-venv libcairo2-dev libpango1.0-dev
TEST_PACKAGES := texlive-latex-base dvisvgm chromium ffmpeg poppler-utils

.PHONY: lecture test lint bench pictures pins build-packages test-packages

# Replace an environment that another Python made, or whose Python is gone.
ifneq ($(VERSION),$(shell $(BIN)/python -c 'import sys; print(*sys.version_info[:2], sep=".")' 2> /dev/null))
.PHONY: .venv/pyvenv.cfg
endif

lecture: .venv/installed
	$(BIN)/nnlecture render $(if $(LESSON),"$(LESSON)") -o out

test: .venv/installed-for-tests test-packages
	$(BIN)/pytest $(PYTEST_OPTIONS)

lint: .venv/installed-for-tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench: .venv/installed
	$(BIN)/python benchmarks/speed.py

pictures: lecture
	$(BIN)/python docs/make_pictures.py out

pins: | $(UV)
	$(UV) pip compile --quiet --upgrade --universal --all-extras --no-header --no-annotate \
	  --python "$(PYTHON)" --output-file constraints.txt pyproject.toml

# Any Python will do for uv. Inside the clone, pyenv would insist on the one that may be missing.
$(UV): | build-packages
	cd / && python3 -m venv --clear "$(CURDIR)/.uv"
	.uv/bin/python -m pip install --quiet --disable-pip-version-check uv

# uv finds that Python, or downloads it.
.venv/pyvenv.cfg: | $(UV) build-packages
	@$(UV) venv --quiet --clear --seed --python "$(PYTHON)" .venv \
	  || { echo "Install Python $(VERSION) (python.org/downloads), and run make again." >&2; exit 1; }

.venv/installed: pyproject.toml constraints.txt .venv/pyvenv.cfg | $(UV)
	$(INSTALL) --editable .
	touch $@

.venv/installed-for-tests: pyproject.toml constraints.txt .venv/pyvenv.cfg | $(UV)
	$(INSTALL) --editable '.[dev,upload,cluster]'
	touch $@ .venv/installed

build-packages: PACKAGES = $(BUILD_PACKAGES)
test-packages: PACKAGES = $(TEST_PACKAGES)
test-packages: build-packages

# Where there is no apt, the user installs the packages.
build-packages test-packages:
	@command -v apt-get > /dev/null || exit 0; \
	for package in $(PACKAGES); do \
	  command -v $$package > /dev/null \
	    || dpkg-query --show --showformat '$${Status}' $$package 2> /dev/null | grep -q 'ok installed' \
	    || missing="$$missing $$package"; \
	done; \
	if [ -n "$$missing" ]; then \
	  echo "Installing$$missing"; \
	  $(SUDO) apt-get update -qq \
	    && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; \
	fi
