# `make release`: both loadables for every platform, cross-compiled by zig, in build/release.

.PHONY: release

# A platform has Node's name for it, then zig's target and the wheel's tag.
platform_linux-x64 = x86_64-linux-gnu.2.17 manylinux2014_x86_64
platform_linux-arm64 = aarch64-linux-gnu.2.17 manylinux2014_aarch64
platform_win32-x64 = x86_64-windows-gnu win_amd64
platform_darwin-x64 = x86_64-macos.11.0 macosx_11_0_x86_64
platform_darwin-arm64 = aarch64-macos.11.0 macosx_11_0_arm64
PLATFORMS = linux-x64 linux-arm64 win32-x64 darwin-x64 darwin-arm64

# Not released. It is built to test the other byte order.
platform_linux-s390x = s390x-linux-gnu
CROSS_PLATFORMS = $(PLATFORMS) linux-s390x

ZIG = env ZIG_GLOBAL_CACHE_DIR=$(CACHE)/zig $(CONDA)/zig/bin/zig
zig_cc = $(ZIG) cc -target $(firstword $(platform_$(1)))
CROSS = $(BUILD)/cross
READER_LIBRARIES = $(CROSS_PLATFORMS:%=$(THIRD_PARTY)/%/libreaders.a)

# Linking once puts zig's own C runtime for the platform in the cache too.
$(READER_LIBRARIES): $(THIRD_PARTY)/%/libreaders.a: $(READER_SOURCES) | $(call conda,zig)
	CC='$(call zig_cc,$*)' AR='$(ZIG) ar' sh tools/reader_libraries.sh $(SOURCES) $@
	echo 'int unused;' > $(@D)/empty.c
	$(call zig_cc,$*) -O2 -s -shared -o $(@D)/empty $(@D)/empty.c -lm

tools: $(READER_LIBRARIES) $(SQLITE_SOURCE)/ready

# `make cross-linux-arm64` builds the two loadables in build/cross/linux-arm64.
.PHONY: $(CROSS_PLATFORMS:%=cross-%)
$(CROSS_PLATFORMS:%=cross-%): cross-%: $(SINGLE_FILES) $(THIRD_PARTY)/%/libreaders.a $(SQLITE_SOURCE)/ready
	ZIG_LOCAL_CACHE_DIR=$(abspath $(CROSS))/zig $(MAKE) --no-print-directory all ONE_UNIT=yes \
		WITH_IMPORT=yes BUILD=$(CROSS)/$* DIST=$(DIST) CC='$(call zig_cc,$*)' CFLAGS='-O2 -g0' \
		CPPFLAGS='-I$(SQLITE_SOURCE) $(READER_HEADERS)' LDFLAGS=-s \
		IMPORT_LIBS=$(THIRD_PARTY)/$*/libreaders.a

RELEASED = $(BUILD)/release
STAGE = $(BUILD)/stage
archive = tar -czf $(RELEASED)/$(1).tar.gz --owner=0 --group=0 --numeric-owner -C $(STAGE) $(1)
suffix_of = $(if $(filter win32-%,$(1)),dll,$(if $(filter darwin-%,$(1)),dylib,so))

# For one platform: its part of the npm tarball, an archive of the loadables, and a wheel.
define release_platform
	mkdir -p $(STAGE)/$(RELEASE)-$(1) $(STAGE)/npm/build/node/$(1)
	cp $(CROSS)/$(1)/*.$(call suffix_of,$(1)) $(BUILD)/THIRD-PARTY.txt $(STAGE)/npm/build/node/$(1)
	cp -R $(STAGE)/npm/build/node/$(1)/* LICENSE sql $(STAGE)/$(RELEASE)-$(1)
	$(call archive,$(RELEASE)-$(1))
	HEXBOARD_LOADABLES=$(abspath $(STAGE))/$(RELEASE)-$(1) \
		HEXBOARD_WHEEL_PLATFORM=$(lastword $(platform_$(1))) \
		$(BUILD_PYTHON) --wheel --outdir $(RELEASED)/python

endef

release: $(PLATFORMS:%=cross-%) dist wasm $(BUILD)/THIRD-PARTY.txt $(call conda,python) $(call conda,node)
	rm -rf $(RELEASED) $(STAGE) && mkdir -p $(RELEASED)
	$(foreach platform,$(PLATFORMS),$(call release_platform,$(platform)))
	$(BUILD_PYTHON) --sdist --outdir $(RELEASED)/python
	$(call pack_npm,$(STAGE)/npm,$(RELEASED)/npm)
	cp -R $(WASM) $(STAGE)/$(RELEASE)-wasm
	$(call archive,$(RELEASE)-wasm)
	cp $(DIST)/$(RELEASE).tar.gz $(SINGLE_FILES) $(DIST)/hexboard.h $(RELEASED)
	cd $(RELEASED) && sums=$$(find * -type f | sort | xargs sha256sum) && echo "$$sums" > SHA256SUMS
