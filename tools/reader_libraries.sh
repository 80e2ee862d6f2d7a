#!/bin/sh
# Usage: CC=... AR=... reader_libraries.sh SOURCES ARCHIVE
# Compiles the parts of expat, zlib and zstd that the map readers call into one static library, with
# no name exported. SOURCES holds the three source packages.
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
    $CC -O2 -g0 -w -fPIC -fvisibility=hidden -DNDEBUG -c "$@"
}

for name in xmlparse xmlrole xmltok; do
    compile -I. -DXML_STATIC "$sources/expat/expat/lib/$name.c"
done
for name in adler32 crc32 inffast inflate inftrees zutil; do
    # Left undefined, zlib defines fdopen away on macOS, which it takes for Mac OS 9.
    compile -Dfdopen=fdopen "$sources/zlib/$name.c"
done
for file in "$sources"/libzstd/lib/common/*.c "$sources"/libzstd/lib/decompress/*.c; do
    compile -DZSTD_LEGACY_SUPPORT=0 -DZSTD_DISABLE_ASM -DZSTD_TRACE=0 -DDYNAMIC_BMI2=0 \
        -DZSTDLIB_VISIBLE= -DZSTDERRORLIB_VISIBLE= -DZSTDERRORLIB_VISIBILITY= "$file"
done

rm -f "$archive"
$AR rcs "$archive" ./*.o*
