#!/bin/sh
# Installs the system packages of the named sets that are missing, and nothing else.
# usage: setup.sh SET...    A set whose name begins with "optional" may fail to install.
set -eu

# Set, need, and the packages of apt, dnf, pacman and Homebrew; "-" is none. A need is met if its
# test passes, however that came about. Only Debian offers Avahi's headers without its daemon, which
# nobody should get unasked.
needs() {
    cat <<'TABLE'
core           compiler:              gcc,libc6-dev       gcc,glibc-devel     gcc             -
core           pkg_config:            pkg-config          pkgconf-pkg-config  pkgconf         pkgconf
core           program:awk            mawk                gawk                gawk            -
core           program:cmp            diffutils           diffutils           diffutils       -
core           library:ncursesw       libncurses-dev      ncurses-devel       ncurses         ncurses
tests          library:check          check               check-devel         check           check
optional       library:zlib           zlib1g-dev          zlib-devel          zlib            zlib
optional       library:libzip         libzip-dev          libzip-devel        libzip          libzip
optional       library:libpng         libpng-dev          libpng-devel        libpng          libpng
optional       library:cgif           libcgif-dev         libcgif-devel       libcgif         cgif
optional       library:openssl        libssl-dev          openssl-devel       openssl         openssl
optional       lua:                   liblua5.4-dev       lua-devel           lua             lua
optional       library:SDL2_mixer     libsdl2-mixer-dev   SDL2_mixer-devel    sdl2_mixer      sdl2_mixer
optional       library:avahi-client   libavahi-client-dev -                   -               -
optional       soundfont:             timgm6mb-soundfont  fluid-soundfont-gm  soundfont-fluid -
optional-tests gnu_parallel:          parallel            parallel            parallel        parallel
lint           program:gcc            gcc                 gcc                 gcc             gcc
lint           program:clang          clang               clang               clang           llvm
lint           program:clang-format   clang-format        clang-tools-extra   clang           clang-format
lint           program:clang-tidy     clang-tidy          clang-tools-extra   clang           llvm
lint           program:mandoc         mandoc              mandoc              mandoc          mandoc
lint           program:shellcheck     shellcheck          ShellCheck          shellcheck      shellcheck
lint           program:luacheck       lua-check           luacheck            luacheck        luacheck
ccache         program:ccache         ccache              ccache              ccache          ccache
deb            program:dpkg-shlibdeps dpkg-dev            dpkg-dev            dpkg            dpkg
install        program:git            git                 git                 git             git
install        program:tmux           tmux                tmux                tmux            tmux
install        program:zsh            zsh                 zsh                 zsh             zsh
install        program:fish           fish                fish                fish            fish
install        bash_completion:       bash-completion     bash-completion     bash-completion -
arm            arm_compiler:          gcc-aarch64-linux-gnu,libc6-dev-arm64-cross -                   -               -
arm            program:qemu-aarch64   qemu-user           qemu-user           qemu-user       -
lan            program:ip             iproute2            iproute             iproute2        -
lan            program:dbus-daemon    dbus-daemon         dbus-daemon         dbus            -
lan            program:tmux           tmux                tmux                tmux            -
fresh          program:debootstrap    debootstrap         debootstrap         debootstrap     -
fresh          program:tmux           tmux                tmux                tmux            tmux
corpus         program:python3        python3             python3             python          python
corpus         program:bgolly         golly               golly               -               -
TABLE
}

has_program() {
    command -v "$1"
}

has_bash_completion() {
    [ -e /usr/share/bash-completion/bash_completion ]
}

has_compiler() {
    # shellcheck disable=SC2086 # CC may hold flags.
    echo '#include <stdio.h>' | ${CC:-cc} -E -x c -
}

has_arm_compiler() {
    (CC=aarch64-linux-gnu-gcc && has_compiler)
}

has_pkg_config() {
    ${PKG_CONFIG:-pkg-config} --version
}

has_library() {
    ${PKG_CONFIG:-pkg-config} --exists "$1" || { [ "$manager" = brew ] && brew list "${1%w}"; }
}

has_lua() {
    has_library lua5.4 || has_library 'lua >= 5.4'
}

has_soundfont() {
    for font in /usr/share/sounds/sf[23]/*.sf[23] /usr/share/soundfonts/*.sf[23]; do
        [ -e "$font" ] && return
    done
}

# moreutils has another program of the same name.
has_gnu_parallel() {
    parallel --version | grep GNU
}

# Prints the packages that one set lacks or, with no known package manager, its unmet needs.
missing() {
    needs | while read -r set need apt dnf pacman brew; do
        if [ "$set" != "$1" ] || "has_${need%%:*}" "${need#*:}" </dev/null >/dev/null 2>&1; then
            continue
        fi
        case $manager in
        apt-get) packages=$apt ;;
        dnf) packages=$dnf ;;
        pacman) packages=$pacman ;;
        brew) packages=$brew ;;
        *) packages=${need%:} packages=${packages#*:} ;;
        esac
        [ "$packages" = - ] || printf ' %s' "$packages"
    done | tr , ' '
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has_program sudo >/dev/null; then
        sudo "$@"
    else
        echo "setup: there is no sudo; as root, run: $*" >&2
        return 1
    fi
}

install_packages() {
    echo "setup: installing $*"
    case $manager in
    apt-get)
        # One unreachable source fails the update, and the others may still serve.
        [ -n "$updated" ] || as_root apt-get -qq update || :
        updated=yes
        as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install -y --no-install-recommends --no-upgrade "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
    *)
        echo "setup: found none of apt, dnf, pacman and Homebrew; install these yourself" >&2
        return 1
        ;;
    esac
}

# A system that lacks one of them still gets the rest.
install_optional() {
    install_packages "$@" && return
    for package; do
        { [ $# -gt 1 ] && install_packages "$package"; } ||
            echo "setup: going on without $package" >&2
    done
}

manager='' updated=''
for candidate in brew pacman dnf apt-get; do
    if has_program "$candidate" >/dev/null; then manager=$candidate; fi
done

# Set by set, since the libraries can only be looked for once pkg-config is there.
for set; do
    packages=$(missing "$set")
    [ -n "$packages" ] || continue
    # shellcheck disable=SC2086 # One word a package.
    case $set in
    optional*) install_optional $packages ;;
    *) install_packages $packages ;;
    esac
done
