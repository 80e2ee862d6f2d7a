# `make demo` builds a board, asks questions of it, and draws it in the terminal and in build/demo.svg.
# `make gallery` draws the pictures of docs/gallery.md again.

.PHONY: demo demo-picture gallery

# The examples load from build/, whatever BUILD says.
demo:
	@$(MAKE) --no-print-directory all BUILD=build
	$(SQLITE3) -batch -init /dev/null < examples/demo.sql

# Refreshes just the picture that the README shows.
demo-picture: demo
	cp build/demo.svg docs/gallery/demo.svg

# The page itself is the list: examples/NAME.sql writes build/NAME.svg.
GALLERY = $(shell sed -n 's|.*(gallery/\([a-z_]*\)\.svg).*|\1|p' docs/gallery.md)

gallery:
	@$(MAKE) --no-print-directory all BUILD=build
	@mkdir -p docs/gallery
	for name in $(GALLERY); do rm -f build/$$name.svg && \
		$(SQLITE3) -batch -bail -init /dev/null < examples/$$name.sql > /dev/null && \
		cp build/$$name.svg docs/gallery/ || exit; done
