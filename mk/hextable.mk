# hextable as a database: faults in every write, and a file of 100 million cells.

.PHONY: test-hextable bench-huge

$(BUILD)/write_faults: $(wildcard tests/hextable/*.[ch]) tests/faults/allocator.c $(HOST) \
		$(BUILD)/settings
	$(LINK_HOST)

# ONLY picks the writes or faults whose names hold some text: make test-hextable ONLY=killed
test-hextable:
	$(MAKE) all build/sanitize/write_faults BUILD=build/sanitize CC=gcc CFLAGS='$(SANITIZE)'
	rm -f build/sanitize/write_faults.db*
	HEXBOARD_BUILD=build/sanitize build/sanitize/write_faults build/sanitize/write_faults.db "$$ONLY"

bench-huge: all $(BUILD)/bench/hextable/run
	$(BUILD)/bench/hextable/run $(BUILD)/hexboard $(SQLITE3) huge

$(BUILD)/bench/hextable/run: $(BUILD)/bench/routes/grounds.c.o
