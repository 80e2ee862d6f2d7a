# The test suite, and the checks that read the source.

.PHONY: test test-peers test-sanitize lint format typecheck

# TESTS picks files: make test TESTS=tests/grid/cells.test
RUN_TESTS = HEXBOARD_BUILD=$(BUILD) SQLITE3=$(SQLITE3) $(TEST_ENV) $(TCLSH) tests/run.tcl $(TESTS)

# Checks against other programs: PROJ, GDAL and an SVG renderer.
test-peers: TESTS = $(wildcard tests/peers/*.test)

test test-peers: all
	$(RUN_TESTS)

SANITIZE = -O1 -g -DHB_CHECKED -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

test-sanitize:
	$(MAKE) test BUILD=build/sanitize CC=gcc CFLAGS='$(SANITIZE)' \
		TEST_ENV='ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=$(shell gcc -print-file-name=libasan.so)'

# FILES picks what to check: make lint FILES=ext/core/grid/cell.c
FILES ?= $(shell find ext tests tools packages/wasm -name '*.[ch]' -o -name '*.cpp' -o -name '*.sh') .ci/run
C_FILES = $(filter %.c %.h %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh .ci/run,$(FILES))
# Without carets, clang does not count the warnings it hid in system headers.
# At its default of 225,000 steps for each function, the path analyser takes over ten minutes.
TIDY_FLAGS = -std=c11 -Iext $(VERSION_FLAG) -fno-caret-diagnostics \
	-Xclang -analyzer-config -Xclang max-nodes=50000

lint:
	sh tools/check_layers.sh
	$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))
	$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))
	printf '%s\n' $(filter %.c,$(FILES)) | xargs -r -P 2 -I {} clang-tidy --quiet {} -- $(TIDY_FLAGS)

format:
	$(if $(C_FILES),clang-format -i $(C_FILES))

# Compiled as one unit, this also proves that no two files share a static name.
STRICT = $(CC) -std=c11 -Iext $(CPPFLAGS) $(VERSION_FLAG) \
	-Wall -Wextra -Wconversion -Werror -fsyntax-only -x c -
typecheck:
	printf '#include "%s"\n' $(HEXBOARD_SOURCES) | $(STRICT)
	printf '#include "%s"\n' $(COMMON_SOURCES) $(IMPORT_SOURCES) | $(STRICT)
