#!/usr/bin/env bash
# Proves the README's two commands on a new, minimal Debian that has only make.
# It needs root and takes several minutes, so it is no stage of .ci/run.
#
# usage: .ci/fresh-debian.sh [FOLDER]    FOLDER keeps the untouched system for the next run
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

[[ $(id -u) == 0 ]] || fail "debootstrap and chroot need root"
sh .make/setup.sh fresh
clean=${1:-$scratch/clean} root=$scratch/root
[[ -e $clean/etc/apt/apt.conf.d/50acquire ]] || bootstrap "$clean"
cp -a "$clean" "$root"
write_entrance

make -s dist BUILD="$scratch/dist"
mkdir "$root/root/tlife"
tar -xzf "$scratch"/dist/tlife-*.tar.gz -C "$root/root/tlife" --strip-components=1
"$scratch/enter" sh -c 'command -v make && ! command -v cc && ! command -v pkg-config' >/dev/null ||
    fail "the new system should have make, and no compiler"

echo "== make setup run"
pane_start "$scratch/enter" make setup run
PATIENCE=1800 pane_expect 'Gen 0'
do_the_main_job
pane_finish

echo "== make setup test"
"$scratch/enter" make setup test
echo "Both commands work on Debian $(cat "$root/etc/debian_version")."
