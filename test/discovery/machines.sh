# For lan.sh: two machines on one cable, each with its own D-Bus and a real Avahi daemon.
#
# Everything runs in namespaces that have no name and no link to this machine's network, and keeps
# its files in their own /run. So when the script ends, however it ends, nothing is left.
# shellcheck shell=bash

ISOLATED=(unshare --user --map-root-user --net --mount --pid --fork --kill-child --mount-proc)
declare -A first_process avahi_process

skip() {
    echo "lan: skipped: $*"
    exit 77
}

check_namespaces() {
    local program reason
    for program in unshare nsenter ip dbus-daemon tmux; do
        command -v $program >/dev/null || skip "there is no $program; try 'make setup test-lan'"
    done
    reason=$("${ISOLATED[@]}" sh -c 'mount -t tmpfs none /run && ip link add type veth' 2>&1) ||
        skip "network namespaces cannot be made here: $reason"
}

# Installing Avahi would start it on this machine, so its packages are only unpacked, into $1.
unpack_avahi() (
    rm -rf "$1" && mkdir -p "$1/apt/lists/partial" && cd "$1/apt" || exit
    local package apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Acquire::Languages=none)
    local packages=(avahi-daemon avahi-utils 'libavahi-core[0-9]' libdaemon0)
    if ! "${apt[@]}" download "${packages[@]}" 2>/dev/null; then
        # The system's lists are missing or old. One unreachable source fails an update.
        apt+=(-o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
        "${apt[@]}" update || :
        "${apt[@]}" download "${packages[@]}" || exit
    fi
    for package in *.deb; do dpkg-deb -x "$package" .. || exit; done
    rm -r "$1/apt"
)

# Puts Avahi's programs on the PATH. Unless the system has them, they are kept in the folder $1.
find_avahi() {
    command -v avahi-daemon >/dev/null && command -v avahi-publish >/dev/null && return
    command -v apt-get >/dev/null || skip "it needs avahi-daemon and avahi-publish"
    [[ -d $1/usr && ! -d $1/apt ]] || unpack_avahi "$1"
    PATH=$1/usr/sbin:$1/usr/bin:$PATH
    LD_LIBRARY_PATH=$(dirname "$1"/usr/lib/*/libdaemon.so.0)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
    export LD_LIBRARY_PATH
}

# Hides this machine's daemons. Avahi wants a user of its own, and here there is only root.
isolate_files() {
    mount -t tmpfs none /run
    mkdir /run/avahi-daemon
    printf '%s:x:0:0::/run:/bin/sh\n' root avahi >/run/passwd
    printf '%s:x:0:\n' root avahi >/run/group
    mount --bind /run/passwd /etc/passwd
    mount --bind /run/group /etc/group
    export TMPDIR=/run
}

# Repeats a command until it succeeds.
eventually() {
    local deadline=$((SECONDS + ${PATIENCE:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "it never came true that: $*"
        sleep 0.05
    done
}

# Sets `enter` to the words that run a command on the machine $1.
words_to_enter() {
    enter=(nsenter --target "${first_process[$1]}" --net --mount --wd="$PWD"
        env "DBUS_SYSTEM_BUS_ADDRESS=unix:path=/run/$1/bus" "HOME=/run/$1")
}

on() {
    words_to_enter "$1"
    "${enter[@]}" "${@:2}"
}

make_machine() {
    mkdir "/run/$1"
    cat >"/run/$1/bus.conf" <<TEXT
<busconfig>
  <listen>unix:path=/run/$1/bus</listen>
  <policy context="default">
    <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/>
  </policy>
</busconfig>
TEXT
    printf '[server]\nhost-name=%s\n[wide-area]\nenable-wide-area=no\n' "$1" >"/run/$1/avahi.conf"
    # shellcheck disable=SC2016 # For the inner shell.
    unshare --net --mount sh -c 'mount -t tmpfs none /run/avahi-daemon && ip link set lo up &&
        exec dbus-daemon --nofork --config-file "$0"' "/run/$1/bus.conf" &>"/run/$1/bus.log" &
    first_process[$1]=$!
    eventually test -S "/run/$1/bus"
}

# The first machine is 192.0.2.1 and fe80::1, and the second 192.0.2.2 and fe80::2.
make_machines() {
    local machine number=0
    make_machine "$1"
    make_machine "$2"
    ip link add eth0 netns "${first_process[$1]}" type veth peer eth0 netns "${first_process[$2]}"
    for machine; do
        number=$((number + 1))
        on "$machine" ip address add "192.0.2.$number/24" dev eth0
        if [[ -e /proc/net/if_inet6 ]]; then
            on "$machine" ip link set eth0 addrgenmode none
            on "$machine" ip address add "fe80::$number/64" dev eth0 nodad
        fi
        on "$machine" ip link set eth0 up
    done
}

start_avahi() {
    local machine
    for machine; do
        words_to_enter "$machine"
        : >"/run/$machine/avahi.log"
        "${enter[@]}" avahi-daemon --no-drop-root --no-chroot --no-rlimits \
            --file "/run/$machine/avahi.conf" &>"/run/$machine/avahi.log" &
        avahi_process[$machine]=$!
    done
    for machine; do
        eventually grep -q 'Server startup complete' "/run/$machine/avahi.log"
    done
}

stop_avahi() {
    kill "${avahi_process[$1]}"
    wait "${avahi_process[$1]}" || :
}
