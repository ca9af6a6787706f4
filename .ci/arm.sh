#!/usr/bin/env bash
# Cross-compiles tlife for aarch64, and runs it and the tests of engine/ and stream/ under qemu-user.
#
# usage: .ci/arm.sh BUILD
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1 sysroot=$PWD/$1/sysroot

# Debian's arm64 libraries, through an apt state of our own: the system gains no architecture.
fetch_libraries() (
    rm -rf "$sysroot"
    mkdir -p "$sysroot/apt/lists/partial" && cd "$sysroot/apt"
    local package apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::Status=/dev/null
        -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
    # One unreachable source fails the update, and the others may still serve.
    "${apt[@]}" update || :
    "${apt[@]}" download check libsubunit-dev libncurses-dev libc6
    # The cross compiler's C library lacks the modules that iconv loads, so only those are taken.
    dpkg-deb -x libc6_*.deb libc && rm libc6_*.deb
    for package in *.deb; do dpkg-deb -x "$package" "$sysroot"; done
    # With these gone, the static libraries are linked.
    find "$sysroot/usr" -name '*.so' -delete
    mv libc/usr/lib/aarch64-linux-gnu/gconv "$sysroot"
    rm -r "$sysroot/apt"
)

[[ -e $sysroot/gconv/UTF-16.so && ! -d $sysroot/apt ]] || fetch_libraries
libraries=$sysroot/usr/lib/aarch64-linux-gnu
emulator=(qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=/usr/aarch64-linux-gnu/lib
    -E "GCONV_PATH=$sysroot/gconv")

PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot \
    make -s BUILD="$build" CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar STRICT=1 CFLAGS=-O1 \
    CPPFLAGS="-isystem $sysroot/usr/include" LDFLAGS="-L$libraries" \
    all "$build/test/engine/check" "$build/test/stream/check"

"${emulator[@]}" "$build/test/stream/check"

# The long runs of the cell-by-cell reference in dense_sleep take minutes under emulation, and
# emulated threads do not order memory as Arm's do.
for file in test/engine/test_*.c; do
    suite=${file#*/test_} suite=${suite%.c}
    [[ $suite == @(dense_sleep|*_threads) ]] ||
        CK_RUN_SUITE=$suite "${emulator[@]}" "$build/test/engine/check"
done

"${emulator[@]}" "$build/tlife" run r-pentomino -g 1103 --stats |
    grep '"population":116,.*"kernel":"neon"'
