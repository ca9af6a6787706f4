# For the scripts that use tlife as a person would: a scratch folder, and a terminal to type in.
# shellcheck shell=bash

scratch=$(mktemp -d)
trap clean_up EXIT

# Shells that are hung up on may still be writing their history into the folder.
clean_up() {
    local _
    pane kill-server 2>/dev/null || :
    for _ in {1..50}; do
        rm -rf "$scratch" 2>/dev/null && return
        sleep 0.1
    done
}

fail() {
    echo "$0: $*" >&2
    exit 1
}

pane() {
    tmux -u -f /dev/null -S "$scratch/tmux" "$@"
}

# Runs a command in a new terminal, in this folder and environment, and then shows its status.
pane_start() {
    session=$((${session:-0} + 1))
    # shellcheck disable=SC2016 # For the inner shell.
    pane new-session -d -s "$session" -c "$PWD" -x 160 -y 30 \
        sh -c '"$@"; echo "ended with $?"; exec cat' sh \
        env PATH="$PATH" HOME="$HOME" LANG=C.UTF-8 "$@"
}

pane_screen() {
    pane capture-pane -p -t "$session:"
}

# Takes tmux's names for keys, or text.
pane_type() {
    pane send-keys -t "$session:" -- "$@"
}

pane_expect() {
    local screen deadline=$((SECONDS + ${PATIENCE:-60}))
    until screen=$(pane_screen) && [[ $screen == *"$1"* ]]; do
        if [[ $screen == *'ended with'* ]] || ((SECONDS > deadline)); then
            fail "the screen never showed '$1':"$'\n'"$screen"
        fi
        sleep 0.05
    done
}

pane_finish() {
    pane_expect 'ended with 0'
}

# In an editor that shows an empty board: draw, type a rule, save, run, load, and quit.
do_the_main_job() {
    pane_type Space Right Space Right Space 23/36 Enter
    pane_expect 'Pop 3  HighLife 23/36'
    pane_type s line.grd Enter
    pane_expect Saved
    pane_type 7n
    pane_expect 'Gen 7 '
    pane_type ':open! gosper' Enter
    pane_expect 'Pop 36  Life 23/3 '
    pane_type ':open line.grd' Enter
    pane_expect 'Gen 0  Pop 3  HighLife 23/36'
    pane_type q
}
