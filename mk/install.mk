# Installing, and the source files of a release.

.PHONY: install uninstall dist

LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share/hexboard
SQL_FILES = $(wildcard sql/*.sql)

# mkdir, because `install -d` would reset the mode of a folder that is already there.
install: all
	umask 022 && mkdir -p "$(DESTDIR)$(LIBDIR)" "$(DESTDIR)$(DATADIR)"
	install -m 755 $(LOADABLES) "$(DESTDIR)$(LIBDIR)"
	install -m 644 $(SQL_FILES) "$(DESTDIR)$(DATADIR)"

uninstall:
	rm -f $(foreach name,hexboard hexboard_import,"$(DESTDIR)$(LIBDIR)/$(name).$(SO)")
	rm -f $(foreach name,$(notdir $(SQL_FILES)),"$(DESTDIR)$(DATADIR)/$(name)")
	rmdir "$(DESTDIR)$(DATADIR)" 2>/dev/null || true

RELEASE = hexboard-$(VERSION)
RELEASE_FILES = $(wildcard Makefile README.md CHANGELOG.md LICENSE package.json pyproject.toml .ci .clang-format \
	.clang-tidy .gitignore .gitattributes docs examples ext mk packages sql tests tools)

dist: $(DIST)/$(RELEASE).tar.gz $(SINGLE_FILES) $(DIST)/hexboard.h

$(DIST)/$(RELEASE).tar.gz: FORCE
	rm -rf $(DIST)/$(RELEASE) && mkdir -p $(DIST)/$(RELEASE)
	cp -R $(RELEASE_FILES) $(DIST)/$(RELEASE)
	tar -czf $@ --owner=0 --group=0 --numeric-owner --exclude=__pycache__ -C $(DIST) $(RELEASE)
	rm -rf $(DIST)/$(RELEASE)

$(DIST)/hexboard.c: $(HEXBOARD_SOURCES)
$(DIST)/hexboard_import.c: $(COMMON_SOURCES) $(IMPORT_SOURCES)
$(SINGLE_FILES): tools/amalgamate.awk LICENSE package.json $(wildcard ext/*/*.h ext/*/*/*.h ext/*/*/*/*.h)
	@mkdir -p $(@D)
	awk -v name=$(basename $(@F)) -v version=$(VERSION) -f tools/amalgamate.awk $(filter %.c,$^) > $@

$(DIST)/hexboard.h: tools/hexboard.h.in package.json
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/' $< > $@
