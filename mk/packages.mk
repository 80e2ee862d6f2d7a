# The Python and npm packages, and the checks of their source and the playground's.

.PHONY: wheel npm node-loadables lint-python lint-js typecheck-python typecheck-js format-packages

PYTHON_BIN = $(CONDA)/python/bin
BUILD_PYTHON = $(PYTHON_BIN)/python -m build --no-isolation --quiet

wheel: all $(call conda,python)
	HEXBOARD_LOADABLES=$(abspath $(BUILD)) $(BUILD_PYTHON) --sdist --wheel --outdir $(DIST)/python

# $(call pack_npm,STAGE,FOLDER) makes the tarball in FOLDER, once STAGE/build/node has the loadables.
pack_npm = cp -R --parents package.json README.md LICENSE packages/node sql $(1) && mkdir -p $(2) && \
	cd $(1) && $(WITH_NODE) npm pkg delete scripts && \
	$(WITH_NODE) npm pack --silent --pack-destination $(abspath $(2))
NODE_PLATFORM = node -p 'process.platform + "-" + process.arch'

npm: all $(call conda,node)
	rm -rf $(BUILD)/npm
	install -D -t $(BUILD)/npm/build/node/$$($(WITH_NODE) $(NODE_PLATFORM)) $(LOADABLES)
	$(call pack_npm,$(BUILD)/npm,$(DIST)/npm)

# What npm runs when it installs hexboard from git.
node-loadables:
	$(MAKE) all BUILD=build/for-node ONE_UNIT=yes WITH_IMPORT=yes
	folder=build/node/$$($(NODE_PLATFORM)) && mkdir -p $$folder && cp build/for-node/*.$(SO) $$folder

SCRIPTS = packages/node packages/tools/*.mjs examples/playground tests/hosts
PRETTIER = $(WITH_NODE) prettier --log-level warn --print-width 100

lint-python: $(call conda,python)
	$(PYTHON_BIN)/ruff check --quiet .
	$(PYTHON_BIN)/ruff format --quiet --diff .

typecheck-python: $(call conda,python)
	$(PYTHON_BIN)/mypy --no-error-summary

lint-js: node_modules
	$(WITH_NODE) eslint --max-warnings 0 --config packages/tools/eslint.config.mjs $(SCRIPTS)
	$(PRETTIER) --check $(SCRIPTS)

typecheck-js: node_modules
	$(WITH_NODE) tsc -p packages/tools/tsconfig.json

format-packages: node_modules $(call conda,python)
	$(PYTHON_BIN)/ruff format --quiet .
	$(PRETTIER) --write $(SCRIPTS)
