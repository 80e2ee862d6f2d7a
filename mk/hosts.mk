# Tests that need more than `make test` does: other hosts, machines, versions of SQLite and compilers.

HOST_TESTS = test-hosts test-install test-python test-node test-wasm test-windows test-foreign \
	test-release test-replicas
.PHONY: $(HOST_TESTS) test-newest test-oldest

FOREIGN_SHELLS = $(THIRD_PARTY)/arm64/ready $(THIRD_PARTY)/s390x/ready
WINDOWS_SHELL = $(THIRD_PARTY)/win32-x64/sqlite3.exe $(THIRD_PARTY)/wine/ready

test-hosts: TESTS = tests/hosts/recipes.test
test-hosts: $(SINGLE_FILES) $(DIST)/hexboard.h wheel npm wasm
test-install: TESTS = tests/hosts/setup.test tests/hosts/install.test
test-install: dist
test-python: TESTS = tests/hosts/python.test
test-python: wheel
test-node: TESTS = tests/hosts/node.test
test-node: npm node_modules $(BETTER_SQLITE3)
test-wasm: TESTS = tests/hosts/wasm.test
test-wasm: wasm node_modules
test-windows: TESTS = tests/hosts/windows.test
test-windows: $(SINGLE_FILES) cross-win32-x64 $(WINDOWS_SHELL)
test-foreign: TESTS = tests/hosts/foreign.test
test-foreign: cross-linux-arm64 cross-linux-s390x $(FOREIGN_SHELLS)
test-release: TESTS = tests/hosts/release.test
test-release: release
test-replicas: TESTS = tests/hosts/replicas.test
test-replicas: $(call conda,litestream)

$(HOST_TESTS): all
	CONDA=$(CONDA) THIRD_PARTY=$(THIRD_PARTY) NPM_TOOLS=$(NPM_TOOLS) $(RUN_TESTS)

# A sqlite3 shell for each of the other machines.
$(FOREIGN_SHELLS): $(THIRD_PARTY)/%/ready:
	sh tools/debian.sh bookworm $* $(@D) sqlite3 libsqlite3-0 libc6 libreadline8 libtinfo6 zlib1g
	touch $@

$(THIRD_PARTY)/win32-x64/sqlite3.exe: $(SQLITE_SOURCE)/ready
	mkdir -p $(@D)
	x86_64-w64-mingw32-gcc -O1 -w -s -DSQLITE_ENABLE_MATH_FUNCTIONS -DSQLITE_ENABLE_RTREE -o $@ \
		$(SQLITE_SOURCE)/shell.c $(SQLITE_SOURCE)/sqlite3.c

# With no .NET or browser engine, which wine would offer to download.
$(THIRD_PARTY)/wine/ready:
	rm -rf $(@D) && mkdir -p $(@D)
	export WINEPREFIX=$(@D) WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' && \
		wineboot --init > $(@D)/boot.log 2>&1 && wineserver --wait
	touch $@

tools: $(FOREIGN_SHELLS) $(WINDOWS_SHELL)

# The library alone, so that programs the tests start keep the system's zlib and ncurses.
$(BUILD)/newest-library/libsqlite3.so.0: $(call conda,sqlite-newest)
	mkdir -p $(@D) && cp $(CONDA)/sqlite-newest/lib/$(@F) $@

test-newest: all $(BUILD)/newest-library/libsqlite3.so.0
	$(MAKE) test SQLITE3=$(CONDA)/sqlite-newest/bin/sqlite3 \
		TEST_ENV=LD_LIBRARY_PATH=$(abspath $(BUILD)/newest-library) \
		TESTS='tests/hosts/newest.test $(or $(TESTS),$(filter-out tests/hosts/% tests/peers/%,$(sort $(wildcard tests/*/*.test))))'

# Only what runs in the shell: the system's Tcl package cannot load these older libraries.
test-oldest: all $(call conda,sqlite-3.39) $(call conda,sqlite-3.38)
	$(MAKE) test SQLITE3=$(CONDA)/sqlite-3.39/bin/sqlite3 \
		TEST_ENV=TOO_OLD_SQLITE3=$(CONDA)/sqlite-3.38/bin/sqlite3 \
		TESTS='tests/hosts/oldest.test tests/examples/docs.test tests/examples/shell.test'
