#!/bin/sh
# Usage: CC=... AR=... reader_libraries.sh SOURCES ARCHIVE
# Compiles the parts of expat, libtiff, zlib and zstd that the map readers call into one static
# library, with no name exported. SOURCES holds the source packages.
set -eu

sources=$1 archive=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$(dirname "$archive")"
cd "$work"

cat >expat_config.h <<'END'
#define BYTEORDER (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 4321 : 1234)
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#ifndef _WIN32
#define XML_DEV_URANDOM 1
#endif
END

compile() {
    $CC -O2 -g0 -w -fPIC -fvisibility=hidden -DNDEBUG -ffile-prefix-map="$sources"=. -c "$@"
}

random=random_dev_urandom
case $CC in *windows*) random=random_rand_s ;; esac
for name in xmlparse xmlrole xmltok xcs $random; do
    compile -I. -DXML_STATIC "$sources/expat/expat/lib/$name.c"
done
for name in adler32 crc32 deflate inffast inflate inftrees trees zutil; do
    # Left undefined, zlib defines fdopen away on macOS, which it takes for Mac OS 9.
    compile -Dfdopen=fdopen "$sources/zlib/$name.c"
done
for file in "$sources"/libzstd/lib/common/*.c "$sources"/libzstd/lib/decompress/*.c; do
    compile -DZSTD_LEGACY_SUPPORT=0 -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DDYNAMIC_BMI2=0 \
        -DZSTDLIB_VISIBLE= -DZSTDERRORLIB_VISIBLE= -DZSTDERRORLIB_VISIBILITY= "$file"
done

# Without the codecs that hexboard refuses, which are left out of its configuration.
for name in aux close codec compress dir dirinfo dirread dirwrite dumpmode error extension flush \
    hash_set lzw open packbits predict read strip swab tile unix warning write zip zstd; do
    compile -I"$sources/zlib" -I"$sources/libzstd/lib" -DZSTDLIB_VISIBLE= "$sources/tiff/libtiff/tif_$name.c"
done
# libtiff names zstd's compressor, which is large. No TIFF is ever written, so these are never called.
{
    echo '#include <stdlib.h>'
    echo '#include <zstd.h>'
    printf '%s { abort(); }\n' 'ZSTD_CStream *ZSTD_createCStream(void)' 'int ZSTD_maxCLevel(void)' \
        'size_t ZSTD_freeCStream(ZSTD_CStream *s)' 'size_t ZSTD_initCStream(ZSTD_CStream *s, int level)' \
        'size_t ZSTD_compressStream(ZSTD_CStream *s, ZSTD_outBuffer *out, ZSTD_inBuffer *in)' \
        'size_t ZSTD_endStream(ZSTD_CStream *s, ZSTD_outBuffer *out)'
} >no_compressor.c
compile -I"$sources/libzstd/lib" -DZSTDLIB_VISIBLE= no_compressor.c

rm -f "$archive"
$AR rcs "$archive" ./*.o*
