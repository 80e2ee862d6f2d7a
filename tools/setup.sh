#!/bin/sh
# Usage: setup.sh GROUP...
# Installs what the groups lack, with apt. Where there is no apt it names the packages and fails.
# It looks for the thing itself, not the package, so a tool that came from elsewhere will do.
set -eu

: "${CC:=cc}" "${CPPFLAGS:=}" "${SQLITE3:=sqlite3}" "${TCLSH:=tclsh}"

# Every package the project uses: its group, its Debian name, and how to tell that it is there.
# gcc brings the runtimes of its sanitizers, and gcov, with it.
requirements() {
    need build    "$(compiler_package)"      has_program "${CC%% *}"
    need build    libc6-dev                  has_header stdio.h
    need build    libsqlite3-dev             has_header sqlite3ext.h
    need import   libexpat1-dev              has_header expat.h
    need import   libtiff-dev                has_header tiffio.h
    need import   zlib1g-dev                 has_header zlib.h
    need import   libzstd-dev                has_header zstd.h
    need test     sqlite3                    has_program "$SQLITE3"
    need test     tcl                        has_program "$TCLSH"
    need test     libsqlite3-tcl             has_tcl_package sqlite3
    need lint     clang                      has_program clang
    need lint     clang-format               has_program clang-format
    need lint     clang-tidy                 has_program clang-tidy
    need lint     shellcheck                 has_program shellcheck
    need fuzz     clang                      has_program clang
    need fuzz     libclang-rt-dev            has_libfuzzer
    need coverage gcovr                      has_program gcovr
    need bench    g++                        has_program g++
    need bench    libboost-graph-dev         has_header boost/graph/adjacency_list.hpp
    need bench    python3-scipy              has_python_module scipy
    need bench    python3-gdal               has_python_module osgeo
    need bench    gdal-bin                   has_program ogrinfo
    need peers    librsvg2-bin               has_program rsvg-convert
    need peers    proj-bin                   has_program proj
    need peers    gdal-bin                   has_program ogrinfo
    need peers    python3-gdal               has_python_module osgeo
    need peers    python3-pandas             has_python_module pandas
    need peers    libsqlite3-mod-spatialite  has_extension mod_spatialite
    need peers    tiled                      has_program tmxrasterizer
    need widths   unicode-data               test -e /usr/share/unicode/UnicodeData.txt
    need widths   clang-format               has_program clang-format
    need hosts    python3                    has_program /usr/bin/python3
    need hosts    g++                        has_program g++
    need hosts    git                        has_program git
    need install  clang                      has_program clang
    need install  git                        has_program git
    need sources  dpkg-dev                   has_program dpkg-source
    need sources  debian-archive-keyring     test -e /usr/share/keyrings/debian-archive-keyring.gpg
    need browser  chromium                   has_program chromium
    need browser  fonts-dejavu-core          test -d /usr/share/fonts/truetype/dejavu
    need windows  gcc-mingw-w64-x86-64-win32 has_program x86_64-w64-mingw32-gcc
    need windows  gcc-mingw-w64-i686-win32   has_program i686-w64-mingw32-gcc
    need windows  wine                       has_program wine
    need windows  wine64                     test -x /usr/lib/wine/wine64
    need foreign  qemu-user                  has_program qemu-s390x
    need replicas go-dqlite                  has_program dqlite-demo
    need conda    micromamba                 has_program micromamba
}

compiler_package() {
    case $CC in
    clang*) echo clang ;;
    *) echo gcc ;;
    esac
}

has_program() {
    command -v "$1"
}

has_header() {
    # shellcheck disable=SC2086 # both variables hold several words
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | $CC $CPPFLAGS -E -x c -
}

has_tcl_package() {
    echo "exit [catch {package require $1}]" | "$TCLSH"
}

has_python_module() {
    /usr/bin/python3 -c "import $1"
}

has_extension() {
    "$SQLITE3" :memory: ".load $1"
}

has_libfuzzer() {
    ls "$(clang -print-runtime-dir)"/libclang_rt.fuzzer*
}

# has_word WORD LIST
has_word() {
    case " $2 " in
    *" $1 "*) return 0 ;;
    *) return 1 ;;
    esac
}

# need GROUP PACKAGE PROBE...
need() {
    group=$1 package=$2
    shift 2
    has_word "$group" "$known" || known="$known $group"
    has_word "$group" "$wanted" || has_word all "$wanted" || return 0
    has_word "$package" "$missing" || "$@" >/dev/null 2>&1 || missing="$missing $package"
}

find_missing() {
    known=all missing=
    requirements
}

fail() {
    echo "setup: $*" >&2
    exit 1
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@"
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    has_program apt-get >/dev/null ||
        fail "install these (Debian's names), then try again: $*"
    [ "$(id -u)" = 0 ] || has_program sudo >/dev/null ||
        fail "there is no sudo here, so run this as root: apt-get install $*"
    echo "setup: installing $*"
    set -- install -y --no-install-recommends "$@"
    # A new machine has no package lists, and an idle one has lists of files that are gone.
    if apt-get --simulate "$@" >/dev/null 2>&1 && apt_get "$@"; then return; fi
    apt_get update || echo "setup: some package lists could not be updated" >&2
    apt_get "$@"
}

wanted=$*
find_missing
for name in "$@"; do
    has_word "$name" "$known" || fail "there is no group '$name'; the groups are: $known"
done
[ -n "$missing" ] || exit 0

# shellcheck disable=SC2046 # one word for each package
set -- $(echo "$missing" | sed 's/ micromamba//')
[ $# = 0 ] || install_packages "$@"

find_missing
[ "$missing" != " micromamba" ] ||
    fail "install micromamba, which Debian does not package; make uses it to fetch programs from conda-forge"
[ -z "$missing" ] || fail "still cannot find what these provide:$missing"
