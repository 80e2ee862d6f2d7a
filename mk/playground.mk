# `make playground` builds static files in build/playground, and serves them on loopback.

.PHONY: playground playground-files test-playground

PORT ?= 8080

playground-files: wasm node_modules
	$(WITH_NODE) node examples/playground/build.ts $(WASM) $(BUILD)/playground

playground: playground-files
	$(WITH_NODE) node examples/playground/serve.ts $(BUILD)/playground $(PORT)

# The tests make and check databases with the native build.
test-playground: all playground-files
	HEXBOARD_BUILD=$(BUILD) $(WITH_NODE) node --test --test-reporter=./tests/hosts/reporter.mjs \
		--test-concurrency=1 --test-force-exit tests/hosts/playground/*.test.mjs
