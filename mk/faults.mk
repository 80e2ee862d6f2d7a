# Tests that try to break the loadables. docs/testing.md describes each.

.PHONY: test-faults test-interrupts test-limits test-threads fuzz fuzz-short coverage

# The programs are built with the same compiler and flags as the loadables beside them.
HOST = tests/faults/host.c $(wildcard tests/faults/*.h)
LINK_HOST = $(CC) -std=c11 -Wall -Wextra -Iext $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) \
	-o $@ $(filter %.c %.a,$^) -lsqlite3 -lm -pthread

$(BUILD)/faults: tests/faults/faults.c tests/faults/allocator.c $(HOST) $(BUILD)/settings
	$(LINK_HOST)

$(BUILD)/limits $(BUILD)/threads: $(BUILD)/%: tests/faults/%.c $(HOST) $(BUILD)/settings
	$(LINK_HOST)

$(BUILD)/fuzzer: $(wildcard tests/fuzz/*.[ch]) tests/faults/allocator.c $(HOST) $(BUILD)/libcommon.a
	$(LINK_HOST) -fsanitize=fuzzer

# $(call run_faults,MODE,FOLDER,CFLAGS)
run_faults = $(MAKE) all $(2)/faults BUILD=$(2) CC=gcc CFLAGS='$(3)' && \
	HEXBOARD_BUILD=$(2) $(2)/faults $(1) "$$ONLY"
EVERY_STEP = -DHB_WORK_PER_POLL=1

# ONLY picks the queries that hold some text: make test-faults ONLY=hex_path
test-faults:
	+$(call run_faults,memory,build/sanitize,$(SANITIZE))

test-interrupts:
	+$(call run_faults,interrupts,build/interrupts,$(SANITIZE) $(EVERY_STEP))

# SLACK=2 doubles the times allowed.
test-limits: all $(BUILD)/limits
	HEXBOARD_BUILD=$(BUILD) $(BUILD)/limits "$$ONLY" $(SLACK)

test-threads:
	$(MAKE) all build/tsan/threads BUILD=build/tsan CC=gcc CFLAGS='-O1 -g -fsanitize=thread'
	HEXBOARD_BUILD=build/tsan TSAN_OPTIONS=halt_on_error=1 build/tsan/threads

FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.sql)))
FUZZ_SECONDS ?= 300

fuzz: FUZZ_RUN = corpus -max_total_time=$(FUZZ_SECONDS)
fuzz-short: FUZZ_RUN = fresh -seed=1 -runs=10000
fuzz fuzz-short: all
	$(MAKE) all build/fuzz/fuzzer BUILD=build/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link'
	SQLITE3=$(SQLITE3) sh tests/fuzz/run.sh $(abspath $(BUILD)) '$(FUZZ_TARGETS)' $(FUZZ_RUN)

# Counts what the suite and the fault tests run. Unoptimised, so that every branch is the source's.
COVERAGE = -O0 --coverage
coverage:
	mkdir -p build/coverage && find build/coverage -name '*.gcda' -delete
	$(MAKE) test BUILD=build/coverage/suite CC=gcc CFLAGS='$(COVERAGE)'
	+$(call run_faults,memory,build/coverage/suite,$(COVERAGE))
	+$(call run_faults,interrupts,build/coverage/interrupts,$(COVERAGE) $(EVERY_STEP))
	gcovr --filter ext/ --print-summary --fail-under-line 95 --fail-under-branch 90 \
		--branches --txt build/coverage/branches.txt build/coverage
