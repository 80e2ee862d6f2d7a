# `make setup GOAL...` installs what those goals need, then makes them. SETUP=all installs everything
# that comes from apt. What comes from elsewhere is fetched by the goal that needs it: see tools.mk.

GOALS := $(filter-out setup,$(MAKECMDGOALS))

# The groups of tools/setup.sh. $(call group,NAME,GOALS) gives NAME if one of GOALS was asked for.
group = $(if $(filter $(2),$(GOALS)),$(1))
NEEDED = build test $(SETUP) \
	$(if $(filter no,$(WITH_IMPORT)),,import) \
	$(call group,lint,lint format) \
	$(call group,fuzz,fuzz%) \
	$(call group,coverage,coverage) \
	$(call group,bench,bench bench-huge) \
	$(call group,peers,test-peers) \
	$(call group,widths,widths) \
	$(call group,hosts,tools test-hosts test-python test-node) \
	$(call group,install,test-install) \
	$(call group,sources,$(FROM_SOURCES)) \
	$(call group,browser,test-playground) \
	$(call group,windows,tools test-windows) \
	$(call group,foreign,test-foreign) \
	$(call group,replicas,test-replicas) \
	$(call group,conda,$(FROM_SOURCES) $(FROM_CONDA))

# The goals that build other projects' source, and the rest of those that run conda-forge's programs.
FROM_SOURCES = tools wasm bench-wasm playground% release cross-% \
	$(addprefix test-,hosts wasm playground release windows foreign)
FROM_CONDA = wheel npm %-python %-js format-packages $(addprefix test-,node replicas newest oldest)

.PHONY: setup after-setup $(GOALS)
setup:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' SQLITE3='$(SQLITE3)' TCLSH='$(TCLSH)' \
		sh tools/setup.sh $(NEEDED)

after-setup: setup
	@$(MAKE) --no-print-directory $(GOALS)

$(GOALS): after-setup
	@:
