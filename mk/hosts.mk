# Tests that need more than `make test` does: other hosts, versions of SQLite and compilers.

.PHONY: test-hosts test-install test-windows test-newest test-oldest

test-hosts: TESTS = tests/hosts/recipes.test
test-install: TESTS = tests/hosts/setup.test tests/hosts/install.test
test-windows: TESTS = tests/hosts/windows.test

test-hosts: $(DIST)/hexboard.c $(DIST)/hexboard.h
test-install: dist
test-hosts test-install test-windows: all
	$(RUN_TESTS)

# SQLite from conda-forge: build/sqlite/3.39, or build/sqlite/newest. Delete one to fetch it again.
CONDA = $(BUILD)/sqlite
$(CONDA)/%/bin/sqlite3:
	micromamba create -q -y -p $(abspath $(CONDA)/$*) --override-channels -c conda-forge \
		sqlite$(if $(filter newest,$*),,=$*)

# The library alone, so that programs the tests start keep the system's zlib and ncurses.
$(CONDA)/newest-library/libsqlite3.so.0: $(CONDA)/newest/bin/sqlite3
	mkdir -p $(@D) && cp $(CONDA)/newest/lib/$(@F) $@

test-newest: all $(CONDA)/newest/bin/sqlite3 $(CONDA)/newest-library/libsqlite3.so.0
	$(MAKE) test SQLITE3=$(abspath $(CONDA)/newest/bin/sqlite3) \
		TEST_ENV=LD_LIBRARY_PATH=$(abspath $(CONDA)/newest-library) \
		TESTS='tests/hosts/newest.test $(or $(TESTS),$(filter-out tests/hosts/% tests/peers/%,$(sort $(wildcard tests/*/*.test))))'

# Only what runs in the shell: the system's Tcl package cannot load these older libraries.
test-oldest: all $(CONDA)/3.39/bin/sqlite3 $(CONDA)/3.38/bin/sqlite3
	$(MAKE) test SQLITE3=$(abspath $(CONDA)/3.39/bin/sqlite3) \
		TEST_ENV=TOO_OLD_SQLITE3=$(abspath $(CONDA)/3.38/bin/sqlite3) \
		TESTS='tests/hosts/oldest.test tests/examples/docs.test tests/examples/shell.test'
