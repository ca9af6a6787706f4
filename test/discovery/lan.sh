#!/usr/bin/env bash
# Announces games on one machine, and finds and joins them from another. The machines are network
# namespaces; see machines.sh. Where those cannot be made, it says so and exits with 77.
#
# usage: test/discovery/lan.sh BUILD
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=test/discovery/machines.sh
. test/discovery/machines.sh
build=$(realpath "$1") tlife=$(realpath "$1")/tlife

if [[ ${2:-} != isolated || $$ != 1 ]]; then
    PATH=$PATH:/usr/sbin:/sbin
    grep -qF libavahi-client.so "$tlife" || skip "this tlife was built without Avahi"
    check_namespaces
    find_avahi "$build/avahi"
    exec "${ISOLATED[@]}" test/discovery/lan.sh "$build" isolated
fi

isolate_files
# shellcheck source=.ci/pane.sh
. .ci/pane.sh
unset "${!XDG_@}" "${!TLIFE_@}"
cd "$scratch"
declare -A terminals=()

# start TERMINAL MACHINE ARGUMENT... runs tlife in a new terminal, which becomes the current one.
start() {
    words_to_enter "$2"
    session=${#terminals[@]}
    pane_start "${enter[@]}" "$tlife" "${@:3}"
    terminals[$1]=$session
}

use() {
    session=${terminals[$1]}
}

shows() {
    pane_screen >screen && grep -qE "$1" screen
}

lacks() {
    ! shows "$1"
}

expect() {
    (eventually "$@") || fail "the screen was:"$'\n'"$(<screen)"
}

passed() {
    echo "lan: $*"
}

make_machines desk laptop

start no_host desk host --announce
pane_expect 'Avahi is not running; start it'
pane_expect 'ended with 1'
start no_list laptop join
pane_expect 'Avahi is not running; start it'
pane_expect 'ended with 1'
passed "with no service, host and join say what to start"

start_avahi desk laptop
start list laptop join
pane_expect 'Looking for games'
start quiet desk host glider --listen all --port 2400 --name quiet
pane_expect 'Join with'
code=y52h5r8a42gvd0srfzkbtr0zrw
start host desk host gosper --announce --port 0 --name hana --invite $code
pane_expect 'listening on all addresses'
port=$(pane_screen | sed -n 's/.*tlife join 192.0.2.1:\([0-9]*\) .*/\1/p')
use list
expect shows 'Gosper glider gun +hana@desk +B3/S23 +1 +needs code'
pane_expect "It is at 192.0.2.1:$port."
(($(pane_screen | grep -c @desk) == 1)) || fail "there is not exactly one row:"$'\n'"$(pane_screen)"
records=$(on laptop avahi-browse --all --resolve --parsable --terminate)
for field in _tlife._tcp "192.0.2.1;$port" '"title=Gosper glider gun"' '"access=code"'; do
    [[ $records == *"$field"* ]] || fail "avahi-browse does not show $field: $records"
done
[[ $records != *@(${code:0:6}|quiet|;2400;)* ]] || fail "too much is announced: $records"
passed "a game is listed once, without its code, and only if asked"

start guest laptop join --name ada
pane_expect 'needs code'
pane_type Enter
pane_expect 'Invitation code:'
pane_type guess Enter
pane_expect 'Wrong invitation code'
pane_type Enter
expect shows 'Invitation code: *$'
pane_type $code Enter
pane_expect 'Joined as ada'
pane_expect 'Pop 36'
use list
expect shows 'hana@desk +B3/S23 +2 +needs code'
passed "Enter joins, after a wrong code too, and the list counts the guest"

use host
pane_type ':open! acorn' Enter ':rule B36/S23' Enter ':lock' Enter
use list
expect shows 'Acorn +hana@desk +B36/S23 +2 +locked'
pane_type Enter
pane_expect 'The game is locked'
use host
pane_type ':unlock' Enter ':tab-new' Enter
pane_expect 'Pop 0'
use guest
pane_type q
pane_finish
use list
expect shows 'Acorn +hana@desk +B36/S23 +1 +needs code'
passed "the listing follows the pattern, the rule, the lock and the guests"

stop_avahi desk
use host
pane_expect 'The game is not announced: Avahi is not running'
use list
pane_expect 'Looking for games'
start_avahi desk
use host
pane_expect 'The game is announced again'
use list
pane_expect Acorn
passed "the game is listed again when its daemon is back"

words_to_enter desk
# shellcheck disable=SC2016 # The point is that nothing expands these.
"${enter[@]}" avahi-publish --service $'\e[2J$(touch ran)' _tlife._tcp 9 txtvers=1 players=-1 \
    access=open $'title=\e]2;owned\a\e[31mRed' 'host=$(touch ran)' "rule=$(printf '%0200d' 0)" \
    'address=;touch ran' &>/dev/null &
stranger=$!
use host
pane_type ':tab 1' Enter ':host off' Enter
use list
expect lacks Acorn
expect shows '\?\]2;owned\?\?\[31mRed +.\(touch ran\)@desk +0+… +open'
pane_type End Enter
pane_expect 'Cannot reach a game at 192.0.2.1:9'
[[ ! -e ran && $(pane display-message -p -t "$session:" '#{pane_title}') != owned ]] ||
    fail "a listing was taken for more than text"
kill $stranger
passed "a stranger's listing stays text, and :host off withdraws a game"

listen=192.0.2.1 found=192.0.2.1:2401
[[ ! -e /proc/net/if_inet6 ]] || listen=fe80::1%eth0 found='[fe80::1%eth0]:2401'
use host
pane_type ":host announce public 2401 $listen" Enter
pane_expect 'Announced on the local network'
use list
expect lacks Red
start guest_by_address laptop join --name bob
expect shows 'Acorn .* open'
pane_expect "It is at $found."
pane_type Enter
pane_expect 'Joined as bob'
use host
pane_type ':invite new' Enter
use list
expect shows 'Acorn .* 2 +needs code'
use host
pane_type Escape
expect lacks 'Invitation'
pane_type ':quit!' Enter
pane_finish
use list
pane_expect 'Looking for games'
pane_type q
pane_finish
passed "a game on $listen alone is joined there, and quitting withdraws it"

start teacher desk host glider --announce --ask --port 0 --name hana -c 'allow-new on'
start pupil laptop join --name ada
expect shows 'Glider +hana@desk +B3/S23 +1 +ask'
pane_type Enter
pane_expect 'Waiting for the host to let you in'
use teacher
pane_expect '1 waiting'
pane_type w A
use pupil
pane_expect 'Pop 5'
pane_expect 'can draw'
passed "a pupil finds a game that has no code, and is let in"
