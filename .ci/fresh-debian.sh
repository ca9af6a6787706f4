#!/usr/bin/env bash
# Proves the core-only build and the README's two commands, on a new Debian that has only make.
# It needs root and takes several minutes, so it is no stage of .ci/run.
#
# usage: .ci/fresh-debian.sh [FOLDER [PART...]]
#
# FOLDER keeps the untouched system for the next run. The parts are `core` and `readme`, and each
# starts from its own copy of that system.
#
# The release and the mirror are those of this machine's apt, unless SUITE and MIRROR say otherwise.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/pane.sh
. .ci/pane.sh

from_apt() {
    apt-get indextargets --format "\$($1)" 'Label: Debian' 'Identifier: Packages' | sed -n 1p
}

bootstrap() {
    debootstrap --variant=minbase --include=make "${SUITE:-$(from_apt RELEASE)}" "$1" \
        "${MIRROR:-$(from_apt REPO_URI)}" >"$scratch/debootstrap.log" ||
        fail "debootstrap: $(tail "$scratch/debootstrap.log")"
    # Whatever else this machine needs to reach its mirror.
    apt-config dump Acquire >"$1/etc/apt/apt.conf.d/50acquire"
    cp /etc/hosts "$1/etc/hosts"
}

# A script that runs a command in the sources. Its mounts and processes end when it does.
write_entrance() {
    cat >"$scratch/enter" <<SCRIPT
#!/bin/sh
exec unshare --mount --pid --fork --kill-child sh -ec '
    mount -t proc proc "\$0/proc"
    mount -t sysfs -o ro sysfs "\$0/sys"
    mount -t devpts -o newinstance,ptmxmode=666 devpts "\$0/dev/pts"
    exec chroot "\$0" env -i -C /root/tlife HOME=/root PATH=/usr/sbin:/usr/bin \\
        TERM=xterm-256color LANG=C.UTF-8 "\$@"' "$root" "\$@"
SCRIPT
    chmod +x "$scratch/enter"
}

new_system() {
    rm -rf "$root"
    cp -a "$clean" "$root"
    mkdir "$root/root/tlife"
    tar -xzf "$scratch"/dist/tlife-*.tar.gz -C "$root/root/tlife" --strip-components=1
    "$scratch/enter" sh -c 'command -v make && ! command -v cc && ! command -v pkg-config' \
        >/dev/null || fail "the new system should have make, and no compiler"
}

use_editor() {
    echo "== $*"
    pane_start "$scratch/enter" "$@"
    PATIENCE=1800 pane_expect 'Gen 0'
    do_the_main_job
    pane_finish
}

# Debian itself needs some of the optional libraries, so it is their headers that must be absent.
prove_core() {
    use_editor make setup run MINIMAL=1
    local others
    others=$(find "$root/usr/include" -regextype egrep \
        -regex '.*/(zlib|zip|png|cgif|opensslconf|lua|SDL|avahi-client/client|check)\.h')
    [[ -z $others ]] || fail "more than ncursesw was installed: $others"
    others=$("$scratch/enter" ldd build/tlife | sed -E '/lib(ncursesw|tinfo|c|m)\.|ld-|vdso/d')
    [[ -z $others ]] || fail "it links more than ncursesw: $others"
    echo "The core builds and works with ncursesw alone on Debian $version."
}

prove_readme() {
    use_editor make setup run
    echo "== make setup test"
    "$scratch/enter" make setup test
    echo "Both commands work on Debian $version."
}

clean=${1:-$scratch/clean} root=$scratch/root parts=("${@:2}")
((${#parts[@]})) || parts=(core readme)
for part in "${parts[@]}"; do
    [[ $part == @(core|readme) ]] || fail "'$part' is not a part (core readme)"
done
[[ $(id -u) == 0 ]] || fail "debootstrap and chroot need root"
sh .make/setup.sh fresh
[[ -e $clean/etc/apt/apt.conf.d/50acquire ]] || bootstrap "$clean"
version=$(<"$clean/etc/debian_version")
write_entrance
make -s dist BUILD="$scratch/dist"

for part in "${parts[@]}"; do
    new_system
    "prove_$part"
done
