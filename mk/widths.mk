# `make widths` writes ext/draw/widths.h again, from Debian's unicode-data package.

.PHONY: widths

UNICODE_DATA ?= /usr/share/unicode
WIDTH_SOURCES = extracted/DerivedGeneralCategory.txt HangulSyllableType.txt PropList.txt EastAsianWidth.txt

widths:
	@mkdir -p $(BUILD)
	awk -f tools/widths.awk $(addprefix $(UNICODE_DATA)/,$(WIDTH_SOURCES)) > $(BUILD)/widths.h
	clang-format --assume-filename=ext/draw/widths.h < $(BUILD)/widths.h > ext/draw/widths.h
