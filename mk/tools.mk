# Tools, fetched once into CACHE, which every checkout shares. `make tools` fills it, and any other
# goal fetches what it needs. A file named `ready...` marks a finished folder, so that an interrupted
# fetch starts again. Included early, so the other files here can use its variables.

.PHONY: tools node_modules
empty :=
space := $(empty) $(empty)

# Programs from conda-forge ------------------------------------------------------------------------

conda_emscripten = emscripten=4.0.9
conda_zig = zig=0.15.2
conda_python = python=3.11 pip python-build hatchling aiosqlite datasette=0.65 sqlite-utils=3.39 mypy=2.3 ruff=0.16
conda_node = nodejs=22
conda_litestream = litestream=0.5
conda_sqlite-3.38 = sqlite=3.38
conda_sqlite-3.39 = sqlite=3.39
conda_sqlite-newest = sqlite
CONDA_NAMES = emscripten zig python node litestream sqlite-3.38 sqlite-3.39 sqlite-newest
CONDA = $(CACHE)/conda

# $(call conda,NAME) is the prerequisite for $(CONDA)/NAME. It names the packages, so that a change
# to them fetches the environment again.
conda = $(CONDA)/$(1)/ready-$(subst $(space),+,$(subst =,-,$(conda_$(1))))
CONDA_READY = $(foreach name,$(CONDA_NAMES),$(call conda,$(name)))

$(CONDA_READY):
	rm -rf $(@D)
	micromamba create -q -y -p $(@D) --override-channels -c conda-forge $(conda_$(notdir $(@D)))
	touch $@

# JavaScript packages ------------------------------------------------------------------------------

WITH_NODE = env PATH="$(CONDA)/node/bin:$(CURDIR)/node_modules/.bin:$$PATH"

# They are listed apart from the root's package.json, or installing hexboard from git would fetch them.
NPM_TOOLS := $(CACHE)/npm/$(firstword $(shell cksum packages/tools/package-lock.json))

$(NPM_TOOLS)/ready: | $(call conda,node)
	rm -rf $(@D) && mkdir -p $(@D) && cp packages/tools/package*.json $(@D)
	cd $(@D) && $(WITH_NODE) npm ci --ignore-scripts --silent
	touch $@

node_modules: $(NPM_TOOLS)/ready
	[ "$$(readlink $@)" = $(NPM_TOOLS)/$@ ] || { rm -rf $@ && ln -sfn $(NPM_TOOLS)/$@ $@; }

# Compiled here, against that Node's headers, where its installer would download a binary.
BETTER_SQLITE3 = $(NPM_TOOLS)/ready-better-sqlite3
$(BETTER_SQLITE3): $(NPM_TOOLS)/ready $(call conda,node)
	cd $(@D) && $(WITH_NODE) CFLAGS=-O0 CXXFLAGS=-O0 npm_config_build_from_source=true \
		npm_config_nodedir=$(CONDA)/node npm rebuild --silent better-sqlite3
	touch $@

# Other projects' source, from Debian --------------------------------------------------------------

# Raise the number after changing how anything in this folder is built.
THIRD_PARTY = $(CACHE)/third-party-2
SOURCES = $(THIRD_PARTY)/source
SQLITE_SOURCE = $(SOURCES)/sqlite3
READER_SOURCES = $(foreach name,expat tiff zlib libzstd,$(SOURCES)/$(name)/ready)

$(READER_SOURCES): $(SOURCES)/%/ready:
	sh tools/debian.sh trixie source $(@D) $*
	[ $* != tiff ] || sh tools/libtiff_headers.sh $(@D)
	touch $@

# Debian 13's, whose JavaScript API is the one that SQLite documents today.
$(SQLITE_SOURCE)/ready:
	sh tools/debian.sh trixie source $(@D) sqlite3
	cd $(@D) && unset MAKEFLAGS CFLAGS CC && { ./configure --disable-tcl && \
		make AMALGAMATION_LINE_MACROS= sqlite3.c shell.c version-info; } > build.log 2>&1
	touch $@

# This expat deprecates calls whose replacements Debian 12's lacks.
READER_HEADERS = $(addprefix -I$(SOURCES)/,expat/expat/lib tiff/libtiff zlib libzstd/lib) \
	-DXML_STATIC -Wno-deprecated-declarations

# The notices that must travel with any file that has those libraries linked in.
$(BUILD)/THIRD-PARTY.txt: $(READER_SOURCES)
	@mkdir -p $(@D)
	cd $(SOURCES) && tail -n +1 expat/COPYING tiff/LICENSE.md zlib/README libzstd/LICENSE > $(abspath $@)

tools: $(CONDA_READY) node_modules $(BETTER_SQLITE3)
