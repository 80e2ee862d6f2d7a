# The loadables. Included first, so the other files here can use its variables.

MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)

ifneq ($(findstring mingw,$(MACHINE))$(findstring windows,$(MACHINE)),)
SO = dll
SHARED = -shared -static-libgcc
else ifneq ($(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE)),)
SO = dylib
SHARED = -dynamiclib
else
SO = so
PLATFORM_CFLAGS = -fPIC
SHARED = -shared
endif

# Results must not depend on the processor: no fused multiply-add, and no 80-bit x87 registers.
EXACT_MATH = -fno-fast-math -ffp-contract=off \
	$(if $(filter i386-% i486-% i586-% i686-%,$(MACHINE)),-msse2 -mfpmath=sse)

# Linking with -Ofast would change the floating-point mode of the whole host process.
USER_CFLAGS = $(patsubst -Ofast,-O3,$(CFLAGS))

VERSION_FLAG = -DHEXBOARD_VERSION='"$(VERSION)"'

# What the code relies on comes after the user's flags, and so wins.
ALL_CFLAGS = -Wall -Wextra -Iext $(VERSION_FLAG) $(CPPFLAGS) $(USER_CFLAGS) \
	-std=c11 -fvisibility=hidden $(PLATFORM_CFLAGS) $(EXACT_MATH)

sources_in = $(sort $(foreach depth,* */* */*/*,$(wildcard $(1:%=ext/%/$(depth).c))))
COMMON_SOURCES := $(call sources_in,core bind)
HEXBOARD_SOURCES := ext/hexboard.c $(COMMON_SOURCES) \
	$(call sources_in,board functions geometry draw minefield hextable)
IMPORT_SOURCES := $(call sources_in,import)
IMPORT_LIBS = -lexpat -ltiff -lz -lzstd
SINGLE_FILES = $(DIST)/hexboard.c $(DIST)/hexboard_import.c
objects = $(1:%.c=$(BUILD)/obj/%.o)

LOADABLES = $(BUILD)/hexboard.$(SO)
ifneq ($(WITH_IMPORT),no)
LOADABLES += $(if $(IMPORT_SOURCES),$(BUILD)/hexboard_import.$(SO))
endif

.PHONY: all clean FORCE
.DELETE_ON_ERROR:
all: $(LOADABLES)

# ONE_UNIT=yes compiles each loadable from its single file: less work for a build that is made once.
ifeq ($(ONE_UNIT),yes)
HEXBOARD_OBJECTS = $(BUILD)/hexboard.o
IMPORT_OBJECTS = $(BUILD)/hexboard_import.o
else
HEXBOARD_OBJECTS = $(call objects,$(HEXBOARD_SOURCES))
IMPORT_OBJECTS = $(call objects,$(IMPORT_SOURCES)) $(BUILD)/libcommon.a
endif

$(BUILD)/hexboard.$(SO): $(HEXBOARD_OBJECTS)
	$(CC) $(USER_CFLAGS) $(EXACT_MATH) $(SHARED) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/hexboard_import.$(SO): $(IMPORT_OBJECTS)
	$(CC) $(USER_CFLAGS) $(EXACT_MATH) $(SHARED) $(LDFLAGS) -o $@ $^ $(IMPORT_LIBS) -lm

$(BUILD)/libcommon.a: $(call objects,$(COMMON_SOURCES))
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/hexboard.o $(BUILD)/hexboard_import.o: $(BUILD)/%.o: $(DIST)/%.c $(BUILD)/settings
	$(CC) $(ALL_CFLAGS) -c -o $@ $<

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(call objects,$(HEXBOARD_SOURCES) $(IMPORT_SOURCES)))

# This file is rewritten only when the compiler or a flag changes, which rebuilds every object.
SETTINGS := $(strip $(shell $(CC) --version 2>/dev/null | sed 1q) \
	$(CC) $(ALL_CFLAGS) $(SHARED) $(LDFLAGS) $(IMPORT_LIBS))
ifneq ($(SETTINGS),$(shell cat $(BUILD)/settings 2>/dev/null))
$(BUILD)/settings: FORCE
endif
$(BUILD)/settings:
	@mkdir -p $(@D)
	@printf '%s\n' '$(subst ','\'',$(SETTINGS))' > $@

clean:
	rm -rf build
