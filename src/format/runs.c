/* Run-length text: a quick loop for short runs of b and o, and a careful one for the rest. */
#include "runs.h"

#include "constants.h"

#include "tlife/base/bits.h"

enum { PREFIXES = 10, LONGEST_SHORT_RUN = 9, STEPS_BETWEEN_CHECKS = 1024 };

enum { SAW_B = 1, SAW_O = 2, SAW_DOT = 4, SAW_STAR = 8, SAW_ELLIPSIS = 16, SAW_STATE = 32 };

Runs runs_start(Reader *reader, Point corner, char first_prefix)
{
    return (Runs){
        .reader = reader,
        .first_prefix = first_prefix,
        .multistate =
            reader->has_history || rule_states(reader->document->rule) > 2 || first_prefix != 'p',
        .left = corner.x,
        .next = corner,
    };
}

/* Gathers up to a word of cells. No branch depends on them, since a soup would defeat it. */
static const char *read_short_runs(Runs *runs, const char *at)
{
    uint64_t bits = 0;
    unsigned used = 0;
    while (used < 64 - LONGEST_SHORT_RUN) {
        const unsigned digit = (unsigned)(*at - '1');
        const unsigned counted = digit < LONGEST_SHORT_RUN;
        const unsigned length = 1 + (digit & -counted);
        const char letter = at[counted];
        const unsigned alive = letter == 'o';
        if (alive + (letter == 'b') == 0)
            break;
        bits |= (((uint64_t)alive << length) - alive) << used;
        used += length;
        at += 1 + counted;
    }
    if (bits)
        builder_add_bits(runs->reader->builder, runs->next, bits, 1);
    runs->marks_seen |= (bits ? SAW_O : 0U) | (bits != low_bits(used) ? SAW_B : 0U);
    runs->next.x += used;
    return at;
}

static uint64_t take_count(Runs *runs)
{
    const uint64_t count = runs->counting ? runs->count : 1;
    if (count == 0 && !runs->warned_of_zero) {
        reader_warn(runs->reader, "a count of 0 was read as no cells");
        runs->warned_of_zero = true;
    }
    runs->count = 0;
    runs->counting = false;
    return count;
}

/* Moves a coordinate on, as far as just past the last cell. */
static bool advance(Runs *runs, int64_t *coordinate, uint64_t count)
{
    if (count > (uint64_t)COORDINATE_LIMIT - (uint64_t)*coordinate)
        return reader_fail_out_of_range(runs->reader);
    *coordinate = (int64_t)((uint64_t)*coordinate + count);
    return true;
}

static bool add_run(Runs *runs, int state)
{
    Reader *reader = runs->reader;
    const Rule *rule = reader->document->rule;
    if (reader->has_history)
        state %= 2;
    else if (rule_states(rule) == 2 && runs->first_prefix != 'p') /* MCell colours cells by age */
        state = state != 0;
    if (state >= rule_states(rule))
        return reader_fail(reader, "a cell has state %d, but the rule %s has only states 0 to %d",
                           state, rule_text(rule), rule_states(rule) - 1);

    const Point start = runs->next;
    const uint64_t length = take_count(runs);
    if (!advance(runs, &runs->next.x, length))
        return false;
    if (state == 0 || length == 0)
        return true;
    if (start.y == COORDINATE_LIMIT)
        return reader_fail_out_of_range(reader);
    builder_add_run(reader->builder, start, length, (uint8_t)state);
    return length <= BLOCK_SIDE || reader_check_memory(reader, 0);
}

/* Old files mark some live cells with x, y or z. */
static bool add_marked_run(Runs *runs)
{
    if (!runs->warned_of_letters)
        reader_warn(runs->reader, "cells written as x, y or z were read as alive");
    runs->warned_of_letters = true;
    return add_run(runs, 1);
}

static bool read_two_state_letter(Runs *runs, const char *at)
{
    runs->saw_a = runs->saw_a || *at == 'A';
    runs->saw_b = runs->saw_b || *at == 'B';
    if (runs->saw_a && runs->saw_b)
        return add_run(runs, 2);
    if (is_one_of(*at, "ABOa"))
        return add_run(runs, *at != 'B');
    if (is_one_of(*at, "xyzXYZ"))
        return add_marked_run(runs);
    if (*at >= 'C' && *at <= 'W' && !(at[1] >= 'c' && at[1] <= 'z' && at[1] != 'o'))
        return add_run(runs, *at - 'A' + 1);
    return reader_fail_at(runs->reader, at, "the runs of a pattern, which end at a '!'");
}

static bool read_state_letter(Runs *runs, const char *at)
{
    const int base = runs->prefix ? STATES_PER_PREFIX * (runs->prefix - runs->first_prefix + 1) : 0;
    if (*at >= 'A' && *at < 'A' + STATES_PER_PREFIX) {
        runs->prefix = '\0';
        return add_run(runs, base + *at - 'A' + 1);
    }
    if (runs->prefix)
        return reader_fail(runs->reader, "'%c' must be followed by a letter from A to X",
                           runs->prefix);
    if (*at < runs->first_prefix || *at >= runs->first_prefix + PREFIXES)
        return reader_fail_at(runs->reader, at, "the runs of a pattern, which end at a '!'");
    runs->prefix = *at;
    return true;
}

static unsigned mark_seen_at(const char *at)
{
    if (*at == '.')
        return at[1] == '.' && at[2] == '.' ? SAW_DOT | SAW_ELLIPSIS : SAW_DOT;
    if (*at >= 'A' && *at < 'A' + STATES_PER_PREFIX && *at != 'O')
        return SAW_STATE;
    return *at == 'b' ? SAW_B : *at == 'o' ? SAW_O : *at == '*' ? SAW_STAR : 0;
}

static bool read_character(Runs *runs, const char *at)
{
    const char c = *at;
    if (c == ' ' || c == '\t')
        return true;
    if (runs->prefix)
        return read_state_letter(runs, at);
    if (is_digit(c)) {
        if (runs->count > UINT64_MAX / 16)
            return reader_fail_out_of_range(runs->reader);
        runs->count = runs->count * 10 + (uint64_t)(c - '0');
        runs->counting = true;
        return true;
    }
    if (c == '$') {
        runs->next.x = runs->left;
        return advance(runs, &runs->next.y, take_count(runs));
    }
    runs->saw_a = runs->saw_a || c == '.';
    runs->marks_seen |= mark_seen_at(at);
    if (c == '.' || (c == 'b' && runs->first_prefix == 'p'))
        return add_run(runs, 0);
    if (c == 'o' || c == '*')
        return add_run(runs, 1);
    return runs->multistate ? read_state_letter(runs, at) : read_two_state_letter(runs, at);
}

bool runs_read(Runs *runs, const char *at)
{
    for (unsigned steps = 1; *at && *at != '!'; steps++) {
        const char *start = at;
        if (!runs->multistate && !runs->counting && runs->next.x < COORDINATE_LIMIT - 64 &&
            runs->next.y < COORDINATE_LIMIT)
            at = read_short_runs(runs, at);
        if (at == start && !read_character(runs, at++))
            return false;
        if (steps % STEPS_BETWEEN_CHECKS == 0 && !reader_check_memory(runs->reader, 0))
            return false;
    }
    if (*at == '!')
        runs->after_end = at + 1;
    return reader_check_memory(runs->reader, 0);
}

static bool check_marks(const Runs *runs)
{
    const unsigned seen = runs->marks_seen;
    const bool two_dead = seen & SAW_B && seen & SAW_DOT;
    const bool two_alive = seen & SAW_O && seen & SAW_STAR;
    /* A .grd that is edited by hand has pictures of dots to begin with. */
    if (two_dead && seen & SAW_ELLIPSIS && !runs->reader->is_grd)
        return reader_fail(runs->reader, "the runs have a '...' in them, so cells are left out");
    if (seen & SAW_STAR && (seen & SAW_STATE || (two_alive && !(seen & SAW_DOT))))
        return reader_fail(runs->reader, "the runs have a '*' in them, such as a bullet or bold "
                                         "type leaves: remove it, or write 'o' for it");
    if (two_dead || two_alive)
        reader_warn(runs->reader, "the runs have both %s, which were read alike",
                    two_dead ? "'b' and '.'" : "'o' and '*'");
    return true;
}

bool runs_finish(Runs *runs)
{
    if (runs->first_prefix == 'p' && !check_marks(runs))
        return false;
    if (runs->counting && !runs->prefix)
        reader_warn(runs->reader, "the last count has no cell after it, and was ignored");
    return !runs->prefix || reader_fail(runs->reader, "the pattern is cut short inside a state");
}
