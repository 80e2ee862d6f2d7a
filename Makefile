# `make` builds the loadables into build/. docs/install.md and docs/testing.md list the other targets.

BUILD ?= build
CFLAGS ?= -O2
PREFIX ?= /usr/local
SQLITE3 ?= sqlite3
TCLSH ?= tclsh
WITH_IMPORT ?= yes
DIST = $(BUILD)/dist
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/hexboard

# The one place that holds the version is package.json, since npm can read it from nowhere else.
VERSION := $(shell sed -n 's/^  "version": "\(.*\)",.*/\1/p' package.json)

# `setup` stands alone and hands the other goals to a second make, so nothing can race with it.
ifneq ($(filter setup,$(MAKECMDGOALS)),)
include mk/setup.mk
else
FIRST = mk/build.mk $(wildcard mk/tools.mk)
include $(FIRST) $(filter-out mk/setup.mk $(FIRST),$(sort $(wildcard mk/*.mk)))
endif
