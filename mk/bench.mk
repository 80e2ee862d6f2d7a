# `make bench` runs every benchmark: each folder of tests/bench, but for the shared kit, is a program.
# BENCH picks folders and ROWS picks rows by name: make bench BENCH=basics ROWS=hex_path

BENCH ?= $(filter-out kit,$(notdir $(wildcard tests/bench/*)))
BENCH_HEADERS = $(wildcard tests/bench/*/*.h)
bench_objects = $(patsubst tests/bench/%,$(BUILD)/bench/%.o, \
	$(wildcard tests/bench/$(1)/*.c tests/bench/$(1)/*.cpp))

.PHONY: bench
bench: $(BENCH:%=$(BUILD)/bench/%/run) all
	@for name in $(BENCH); do \
		$(BUILD)/bench/$$name/run $(BUILD)/hexboard $(SQLITE3) '$(ROWS)' && echo || exit 1; \
	done

define bench_program
$(BUILD)/bench/$(1)/run: $(call bench_objects,$(1)) $(call bench_objects,kit)
	$$(CXX) $$(LDFLAGS) -o $$@ $$^ -lsqlite3 -lm
endef
$(foreach name,$(notdir $(wildcard tests/bench/*)),$(eval $(call bench_program,$(name))))

$(BUILD)/bench/%.c.o: tests/bench/%.c $(BENCH_HEADERS)
	@mkdir -p $(@D)
	$(CC) -std=c11 -O2 -Wall -Wextra -Iext $(CPPFLAGS) -c -o $@ $<

$(BUILD)/bench/%.cpp.o: tests/bench/%.cpp $(BENCH_HEADERS)
	@mkdir -p $(@D)
	$(CXX) -O2 -DNDEBUG $(CPPFLAGS) -c -o $@ $<
