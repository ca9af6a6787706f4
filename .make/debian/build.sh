#!/bin/sh
# Makes a package, beside FOLDER, of what `make deb` installed in FOLDER/debian/tlife.
# usage: build.sh VERSION FOLDER
set -eu
umask 022

command -v dpkg-shlibdeps >/dev/null ||
    { echo "*** A package needs dpkg-dev. 'make setup deb' installs it." >&2 && exit 1; }

version=$1 top=$PWD
cd "$2"
root=debian/tlife doc=debian/tlife/usr/share/doc/tlife
cp "$top/.make/debian/control" debian/control

cat >debian/changelog <<TEXT
tlife ($version) unstable; urgency=medium

  * Release $version.

 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -uR -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
TEXT

mkdir -p $doc $root/DEBIAN
cp debian/changelog "$top/README.md" $doc
{
    echo 'Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/'
    printf 'Upstream-Name: tlife\n\nFiles: *\n'
    sed -n 's/^Copyright (c)/Copyright:/p' "$top/LICENSE"
    echo 'License: Expat'
    sed -n '/^Permission/,$ { s/^$/./; s/^/ /; p; }' "$top/LICENSE"
} >$doc/copyright
chmod 644 $doc/*
gzip -9n $doc/changelog $doc/README.md $root/usr/share/man/*/*
"${STRIP:-strip}" --remove-section=.comment --remove-section=.note $root/usr/bin/tlife

dpkg-shlibdeps $root/usr/bin/tlife
dpkg-gencontrol -P$root
(cd $root && find usr -type f | LC_ALL=C sort | xargs md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $root ..
