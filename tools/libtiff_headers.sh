#!/bin/sh
# Usage: libtiff_headers.sh SOURCE
# Writes the three headers that libtiff's own build would configure, in a form that suits every
# platform of a release. They turn on only the codecs that tiff_cells reads.
set -eu

cd "$1"
sed "s/@LIBTIFF_VERSION@/$(cat VERSION)/; s/@LIBTIFF_[A-Z_]*@/0/" libtiff/tiffvers.h.in >libtiff/tiffvers.h

cat >libtiff/tiffconf.h <<'END'
#include <inttypes.h>
#include <stddef.h>
#define TIFF_SSIZE_T ptrdiff_t
#define HAVE_IEEEFP 1
#define HOST_FILLORDER FILLORDER_LSB2MSB
#define HOST_BIGENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
#define LZW_SUPPORT 1
#define PACKBITS_SUPPORT 1
#define ZIP_SUPPORT 1
END

cat >libtiff/tif_config.h <<'END'
#include "tiffconf.h"
#define ZSTD_SUPPORT 1
#define HAVE_FCNTL_H 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_UNISTD_H 1
#define SIZEOF_SIZE_T __SIZEOF_SIZE_T__
#define TIFF_MAX_DIR_COUNT 1048576
#define TIFF_SIZE_FORMAT "zu"
#define TIFF_SSIZE_FORMAT "td"
#if HOST_BIGENDIAN
#define WORDS_BIGENDIAN 1
#endif
END
