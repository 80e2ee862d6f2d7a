# `make setup GOAL...` installs what those goals need, then makes them. SETUP=all installs everything.

GOALS := $(filter-out setup,$(MAKECMDGOALS))

# The groups of tools/setup.sh. $(call group,NAME,GOALS) gives NAME if one of GOALS was asked for.
group = $(if $(filter $(2),$(GOALS)),$(1))
NEEDED = build test $(SETUP) \
	$(if $(filter no,$(WITH_IMPORT)),,import) \
	$(call group,lint,lint format) \
	$(call group,fuzz,fuzz%) \
	$(call group,coverage,coverage) \
	$(call group,bench,bench%) \
	$(call group,peers,test-peers gallery) \
	$(call group,hosts,test-hosts) \
	$(call group,versions,test-newest test-oldest) \
	$(call group,install,test-install) \
	$(call group,windows,test-windows)

.PHONY: setup after-setup $(GOALS)
setup:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' SQLITE3='$(SQLITE3)' TCLSH='$(TCLSH)' \
		sh tools/setup.sh $(NEEDED)

after-setup: setup
	@$(MAKE) --no-print-directory $(GOALS)

$(GOALS): after-setup
	@:
