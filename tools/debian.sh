#!/bin/sh
# Usage: debian.sh SUITE source FOLDER PACKAGE          unpacks a source package, patched, as FOLDER
#        debian.sh SUITE ARCHITECTURE FOLDER PACKAGE... unpacks binary packages into FOLDER
# Fetches from the Debian mirror that this machine uses, or from DEBIAN_MIRROR, and checks the
# archive's signature. A source is the newest in the suite and its security updates, which come from
# the same address with "-security" added, or from DEBIAN_SECURITY_MIRROR.
# apt works in a folder of its own, so this needs no root and installs nothing.
set -eu

suite=$1 kind=$2 folder=$3
shift 3

# shellcheck disable=SC2016 # apt expands it
mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed 1q)}
if [ -z "$mirror" ]; then
    echo "debian.sh: apt knows no Debian mirror: run apt-get update, or set DEBIAN_MIRROR" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/files" "$(dirname "$folder")"
: >"$work/status"

private_apt() {
    (cd "$work/files" && apt-get -qq -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)" \
        -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status="$work/status" \
        -o Dir::Cache="$work" -o APT::Architecture="$architecture" \
        -o APT::Architectures="$architecture" "$@")
}

case $kind in
source) entry=deb-src architecture=$(dpkg --print-architecture) ;;
*) entry=deb architecture=$kind ;;
esac
entry="$entry [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
{
    [ "$kind" != source ] || echo "$entry ${DEBIAN_SECURITY_MIRROR:-${mirror%/}-security} $suite-security main"
    echo "$entry $mirror $suite main"
} >"$work/sources.list"
private_apt update --error-on=any

if [ "$kind" = source ]; then
    private_apt source --download-only --only-source "$1"
    dpkg-source --no-check -x "$work"/files/*.dsc "$work/unpacked" >/dev/null
else
    private_apt download "$@"
    for package in "$work"/files/*.deb; do dpkg-deb -x "$package" "$work/unpacked"; done
fi
rm -rf "$folder"
mv "$work/unpacked" "$folder"
