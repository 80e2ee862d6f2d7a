# `make wasm`: SQLite's own JavaScript API, with hexboard and the readers built in, in build/wasm.

.PHONY: wasm bench-wasm

WASM = $(BUILD)/wasm
WASM_PARTS = $(THIRD_PARTY)/wasm
WITH_EMSCRIPTEN = env PATH="$(CONDA)/emscripten/bin:$$PATH"
EMCC = $(WITH_EMSCRIPTEN) emcc
SQLITE_WASM = $(SQLITE_SOURCE)/ext/wasm
SQLITE_GLUE = bld/post-js.sqlite3-esm.js bld/extern-post-js.sqlite3-esm.js bld/sqlite3-license-version.js

# What does not depend on hexboard: SQLite, its JavaScript and the readers' libraries.
$(WASM_PARTS)/ready: $(SQLITE_SOURCE)/ready $(READER_SOURCES) | $(call conda,emscripten)
	$(WITH_EMSCRIPTEN) CC=emcc AR=emar sh tools/reader_libraries.sh $(SOURCES) $(@D)/libreaders.a
	$(EMCC) -Os -w -I$(SQLITE_SOURCE) -DSQLITE_WASM_EXTRA_INIT -DSQLITE_ENABLE_FTS5 \
		-c -o $(@D)/sqlite3.o $(SQLITE_WASM)/api/sqlite3-wasm.c
	cd $(SQLITE_WASM) && unset MAKEFLAGS CFLAGS CC && \
		$(WITH_EMSCRIPTEN) make $(SQLITE_GLUE:%=./%) > $(@D)/glue.log 2>&1
	$(WITH_EMSCRIPTEN) embuilder build libc libc++abi-noexcept libdlmalloc libstubs > $(@D)/libc.log 2>&1
	touch $@

tools: $(WASM_PARTS)/ready

WASM_CFLAGS = -O2 -std=c11 -Wall -Wextra $(EXACT_MATH) -DSQLITE_CORE -I$(SQLITE_SOURCE) \
	$(READER_HEADERS)
WASM_OBJECTS = $(addprefix $(BUILD)/wasm-obj/,hexboard.o hexboard_import.o built_in.o series.o)

$(BUILD)/wasm-obj/%.o: $(DIST)/%.c $(WASM_PARTS)/ready
	@mkdir -p $(@D)
	$(EMCC) $(WASM_CFLAGS) -c -o $@ $<

$(BUILD)/wasm-obj/%.o: packages/wasm/%.c $(WASM_PARTS)/ready
	@mkdir -p $(@D)
	$(EMCC) $(WASM_CFLAGS) -c -o $@ $<

# generate_series. Its assertions would put the path of the builder's cache in the module.
$(BUILD)/wasm-obj/series.o: $(WASM_PARTS)/ready
	@mkdir -p $(@D)
	$(EMCC) -O2 -w -I$(SQLITE_SOURCE) -DSQLITE_CORE -DNDEBUG -c -o $@ $(SQLITE_SOURCE)/ext/misc/series.c

# The settings that SQLite's JavaScript expects, for one module that serves pages, workers and Node.
# Its "post-js" goes first, because Emscripten 4 starts the module before it reaches any post-js.
WASM_LINK_FLAGS = --no-entry -sMODULARIZE -sEXPORT_ES6 -sEXPORT_NAME=sqlite3InitModule \
	-sENVIRONMENT=web,worker,node -sASSERTIONS=0 -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT \
	-sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sSTACK_SIZE=4MB -sALLOW_TABLE_GROWTH \
	-sEXPORTED_FUNCTIONS=@$(SQLITE_WASM)/api/EXPORTED_FUNCTIONS.sqlite3-api \
	-sEXPORTED_RUNTIME_METHODS=FS,wasmMemory,HEAP8,HEAPU8,HEAP16,HEAPU16,HEAP32,HEAPU32,HEAP64,HEAPU64 \
	--pre-js=$(SQLITE_WASM)/bld/post-js.sqlite3-esm.js \
	--extern-post-js=$(SQLITE_WASM)/bld/extern-post-js.sqlite3-esm.js

# The link is at -O0, with wasm-opt run after it: at any other level, conda-forge's Emscripten needs a
# later wasm-opt than it comes with. Emscripten and SQLite each write a default export, and awk
# keeps SQLite's.
$(WASM)/sqlite3.mjs: $(WASM_OBJECTS) $(BUILD)/THIRD-PARTY.txt mk/wasm.mk | node_modules
	@mkdir -p $(@D)
	$(EMCC) -O0 $(WASM_LINK_FLAGS) -o $(BUILD)/wasm-obj/sqlite3.mjs $(WASM_OBJECTS) \
		$(addprefix $(WASM_PARTS)/,sqlite3.o libreaders.a)
	$(WITH_EMSCRIPTEN) wasm-opt -O1 --strip-debug -o $(@D)/sqlite3.wasm $(BUILD)/wasm-obj/sqlite3.wasm
	cp LICENSE $(BUILD)/THIRD-PARTY.txt $(SQLITE_WASM)/api/sqlite3-opfs-async-proxy.js $(@D)
	awk '!/^export default/ || seen++' $(BUILD)/wasm-obj/sqlite3.mjs | \
		$(WITH_NODE) esbuild --minify --log-level=error > $@

wasm: $(WASM)/sqlite3.mjs

bench-wasm: all wasm
	$(WITH_NODE) node --no-warnings tests/hosts/wasm_speed.mjs $(BUILD)
