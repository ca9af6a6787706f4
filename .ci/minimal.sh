#!/usr/bin/env bash
# Builds and tests tlife with ncursesw alone, and asks it for each feature that it then lacks.
#
# usage: .ci/minimal.sh BUILD
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=.ci/pane.sh
. .ci/pane.sh
build=$1 tlife=$PWD/$1/tlife

# The optional libraries may be installed here, so their headers are hidden behind ones that fail.
for header in zlib.h zip.h png.h cgif.h openssl/opensslconf.h lua.h SDL.h SDL2/SDL.h \
    avahi-client/client.h dns_sd.h; do
    mkdir -p "$(dirname "$build/hidden/$header")"
    [[ -e $build/hidden/$header ]] || echo '#error "not in a minimal build"' >"$build/hidden/$header"
done

# These layers neither use an optional library nor read files, and other stages run their tests.
unaffected='@(base|life|engine|cell_list|apgcode|search|identify|outcome|world|view)'
suites=()
for folder in test/*/; do
    folder=$(basename "$folder")
    # shellcheck disable=SC2053 # It is a pattern.
    if [[ $folder != $unaffected ]] && compgen -G "test/$folder/test_*.c" >/dev/null; then
        suites+=("test-$folder")
    fi
done
make -sk BUILD="$build" MINIMAL=1 STRICT=1 CC=clang CFLAGS=-O1 CPPFLAGS="-I$build/hidden" \
    all "${suites[@]}"

others=$(readelf -d "$tlife" | grep NEEDED | grep -vE '\[(lib(ncursesw|tinfo|c|m|pthread)\.|ld-)' || :)
[[ -z $others ]] || fail "it links more than ncursesw: $others"

# On a terminal, since some of them are for the editor.
expect_advice() {
    pane_start "$tlife" "${@:2}"
    pane_expect "$1"
}

unset "${!XDG_@}" "${!TLIFE_@}"
export HOME=$scratch
cd "$HOME"
"$tlife" run glider | gzip >glider.rle.gz
expect_advice zlib1g-dev run glider.rle.gz
printf 'PK\3\4' >glider.zip
expect_advice libzip-dev run glider.zip
expect_advice libpng-dev run glider -o glider.png
expect_advice libcgif-dev run glider -g 4 -o glider.gif
expect_advice libssl-dev census --soups 1
expect_advice libssl-dev run soup:root:0
expect_advice libssl-dev host --port 0
expect_advice libssl-dev join
: >empty.lua
expect_advice liblua5.4-dev run --script empty.lua
expect_advice libsdl2-mixer-dev --sound
echo "each missing feature names its package"
