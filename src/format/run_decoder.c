/*
 * Decodes run-length text. A fast loop handles short runs of b and o, which make up most of a large
 * file, and everything else is read one character at a time.
 */
#include "run_decoder.h"

#include "metadata.h"

#include "tlife/base/bits.h"

#include <string.h>

enum { PREFIXES = 10, LONGEST_SHORT_RUN = 9, STEPS_BETWEEN_CHECKS = 1024 };

/* The flags in `symbols_seen`. */
enum { SAW_B = 1, SAW_O = 2, SAW_DOT = 4, SAW_STAR = 8, SAW_ELLIPSIS = 16, SAW_STATE = 32 };

RunDecoder run_decoder_start(PatternReader *reader, Point corner, char first_prefix)
{
    reader->corner = corner;
    return (RunDecoder){
        .reader = reader,
        .first_prefix = first_prefix,
        .multistate =
            reader->is_flattened || rule_states(reader->document->rule) > 2 || first_prefix != 'p',
        .left = corner.x,
        .next = corner,
    };
}

/* What a character means in a short run. All fields are 0 for one that cannot be part of it. */
typedef struct {
    /* All ones for b and o, and 0 for a digit. */
    _Alignas(8) uint8_t letter;
    uint8_t alive;
    /* The length of the run whose letter comes next. */
    uint8_t next_length;
    /* A character's `may_follow` must overlap `may_precede` of the one before. Two digits do not.
     */
    uint8_t may_follow, may_precede;
} RunSymbol;

#define DIGIT(value) ['0' + (value)] = {0, 0, value, 1, 2}
static const RunSymbol run_symbols[UINT8_MAX + 1] = {
    ['b'] = {UINT8_MAX, 0, 1, 3, 3},
    ['o'] = {UINT8_MAX, 1, 1, 3, 3},
    DIGIT(1),
    DIGIT(2),
    DIGIT(3),
    DIGIT(4),
    DIGIT(5),
    DIGIT(6),
    DIGIT(7),
    DIGIT(8),
    DIGIT(9),
};

/*
 * Decodes short runs of b and o into up to 64 cells, and returns where it stopped. Neither a branch
 * nor the next address depends on the cells, because the processor could not predict random ones.
 */
static const char *read_short_runs(RunDecoder *decoder, const char *at)
{
    uint64_t bits = 0;
    unsigned used = 0;
    const RunSymbol *previous = &run_symbols['b'];
    for (; used < 64 - LONGEST_SHORT_RUN; at++) {
        const RunSymbol *symbol = &run_symbols[(uint8_t)*at];
        if (!(previous->may_precede & symbol->may_follow))
            break;
        const uint64_t first = (uint64_t)symbol->alive << used;
        used += previous->next_length & symbol->letter;
        bits |= ((uint64_t)symbol->alive << used) - first;
        previous = symbol;
    }
    /* A digit whose letter was not reached is left for the caller. */
    at -= !previous->letter;
    if (bits)
        builder_add_bits(decoder->reader->builder, decoder->next, bits, 1);
    decoder->symbols_seen |= (bits ? SAW_O : 0U) | (bits != low_bits(used) ? SAW_B : 0U);
    decoder->next.x += used;
    return at;
}

static uint64_t take_count(RunDecoder *decoder)
{
    const uint64_t count = decoder->has_count ? decoder->count : 1;
    if (count == 0 && !decoder->warned_of_zero) {
        reader_warn(decoder->reader, "a count of 0 was read as no cells");
        decoder->warned_of_zero = true;
    }
    decoder->count = 0;
    decoder->has_count = false;
    return count;
}

/* Adds `count` to a coordinate. Fails if that takes it more than one past the plane's last cell. */
static bool advance(RunDecoder *decoder, int64_t *coordinate, uint64_t count)
{
    if (count > (uint64_t)COORDINATE_LIMIT - (uint64_t)*coordinate)
        return reader_fail_out_of_range(decoder->reader);
    *coordinate = (int64_t)((uint64_t)*coordinate + count);
    return true;
}

/*
 * Cells from a forum often come without their header. Returns the rule in use if their states may
 * be taken as its own, or NULL. Under --rule, any pattern's states may.
 */
static const Rule *rule_in_use(const PatternReader *reader)
{
    const RuleSearch *search = reader->rule_search;
    return search && (!reader->document->has_rule || search->replaces_bad_rule) ? search->current
                                                                                : NULL;
}

/* Whether the first line of runs is written in states, which B, O and X alone do not show. */
static bool has_states_of_rule_in_use(const PatternReader *reader, const char *text)
{
    const Rule *rule = rule_in_use(reader);
    const size_t length = strcspn(text, "!");
    return rule && rule_states(rule) > 2 && strcspn(text, "bo*") >= length &&
           (strcspn(text, "ACDEFGHIJKLMNPQRSTUVW") < length ||
            (strcspn(text, ".") < length && strcspn(text, "B") < length));
}

/* Makes the rule in use the pattern's rule, if it has `state`. */
static bool adopt_rule_in_use(const RunDecoder *decoder, int state)
{
    PatternReader *reader = decoder->reader;
    const Rule *rule = rule_in_use(reader);
    if (!decoder->multistate || !rule || state >= rule_states(rule))
        return false;
    if (!reader->rule_search->replaces_bad_rule)
        reader_warn(reader, "the pattern names no rule, so its states were read as those of %.60s",
                    rule_text(rule));
    rule_replace(&reader->document->rule, rule_retain(rule));
    reader->document->has_rule = reader->is_lossy = true;
    return true;
}

static bool add_run(RunDecoder *decoder, int state)
{
    PatternReader *reader = decoder->reader;
    const Rule *rule = reader->document->rule;
    if (state > 1)
        state = (int)reader_stored_state(reader, state);
    /* In MCell, the states of a two-state rule above 1 only colour live cells by their age. */
    if (rule_states(rule) == 2 && decoder->first_prefix != 'p')
        state = state != 0;
    if (state >= rule_states(rule) && !adopt_rule_in_use(decoder, state))
        return reader_fail(reader, "a cell has state %d, but the rule %s has only states 0 to %d%s",
                           state, rule_text(rule), rule_states(rule) - 1,
                           reader->document->has_rule ? ""
                                                      : "; the pattern names no rule, so choose "
                                                        "one first, such as LifeHistory");

    const Point start = decoder->next;
    const uint64_t length = take_count(decoder);
    if (!advance(decoder, &decoder->next.x, length))
        return false;
    if (state == 0 || length == 0)
        return true;
    if (start.y == COORDINATE_LIMIT)
        return reader_fail_out_of_range(reader);
    builder_add_run(reader->builder, start, length, (uint8_t)state);
    return length <= BLOCK_SIDE || reader_check_memory(reader, 0);
}

/* Old files mark some live cells with x, y or z. */
static bool add_marked_run(RunDecoder *decoder)
{
    if (!decoder->warned_of_letters)
        reader_warn(decoder->reader, "cells written as x, y or z were read as alive");
    decoder->warned_of_letters = true;
    return add_run(decoder, 1);
}

/* Whether the text up to any '!' has a count or a '$', and neither a space nor a word. */
static bool is_regular(const char *text)
{
    enum { SHORTEST_WORD = 4 };
    bool has_punctuation = false;
    for (int letters = 0; *text && *text != '!'; text++) {
        letters = is_letter(*text) && !is_one_of(*text, "bo") ? letters + (text[0] != text[1]) : 0;
        if (letters == SHORTEST_WORD || is_one_of(*text, SPACES))
            return false;
        has_punctuation |= !is_letter(*text);
    }
    return has_punctuation;
}

/* Some programs give live cells other letters, as colours. One before a capital is a prefix. */
static bool is_other_live_letter(RunDecoder *decoder, const char *at)
{
    if (*at < 'a' || *at > 'z' || (at[1] >= 'A' && at[1] <= 'X'))
        return false;
    if (decoder->other_letters >> (*at - 'a') & 1)
        return true;
    if (decoder->unchecked && is_regular(decoder->unchecked))
        decoder->unchecked = NULL;
    return !decoder->unchecked;
}

static bool read_two_state_letter(RunDecoder *decoder, const char *at)
{
    decoder->saw_a = decoder->saw_a || *at == 'A';
    decoder->saw_b = decoder->saw_b || *at == 'B';
    if (decoder->saw_a && decoder->saw_b)
        return add_run(decoder, 2);
    if (is_one_of(*at, "ABOa"))
        return add_run(decoder, *at != 'B');
    if (is_one_of(*at, "xyzXYZ"))
        return add_marked_run(decoder);
    if (is_other_live_letter(decoder, at)) {
        if (!decoder->other_letters)
            reader_warn(decoder->reader,
                        "cells written as '%c' or any other letter were read as alive", *at);
        decoder->other_letters |= 1U << (*at - 'a');
        return add_run(decoder, 1);
    }
    if (*at >= 'C' && *at <= 'W' && !(at[1] >= 'c' && at[1] <= 'z' && at[1] != 'o'))
        return add_run(decoder, *at - 'A' + 1);
    return reader_fail_at(decoder->reader, at, "the RLE data, before its closing '!'");
}

static bool read_state_letter(RunDecoder *decoder, const char *at)
{
    const int base =
        decoder->prefix ? STATES_PER_PREFIX * (decoder->prefix - decoder->first_prefix + 1) : 0;
    if (*at >= 'A' && *at < 'A' + STATES_PER_PREFIX) {
        decoder->prefix = '\0';
        return add_run(decoder, base + *at - 'A' + 1);
    }
    if (decoder->prefix)
        return reader_fail(decoder->reader, "'%c' must be followed by a letter from A to X",
                           decoder->prefix);
    if (*at < decoder->first_prefix || *at >= decoder->first_prefix + PREFIXES)
        return reader_fail_at(decoder->reader, at, "the RLE data, before its closing '!'");
    decoder->prefix = *at;
    return true;
}

static unsigned symbol_flags_at(const char *at)
{
    if (*at == '.')
        return at[1] == '.' && at[2] == '.' ? SAW_DOT | SAW_ELLIPSIS : SAW_DOT;
    if (*at >= 'A' && *at < 'A' + STATES_PER_PREFIX && *at != 'O')
        return SAW_STATE;
    return *at == 'b' ? SAW_B : *at == 'o' ? SAW_O : *at == '*' ? SAW_STAR : 0;
}

static bool read_character(RunDecoder *decoder, const char *at)
{
    const char c = *at;
    if (c == ' ' || c == '\t')
        return true;
    if (decoder->prefix)
        return read_state_letter(decoder, at);
    if (is_digit(c)) {
        if (decoder->count > UINT64_MAX / 16)
            return reader_fail_out_of_range(decoder->reader);
        decoder->count = decoder->count * 10 + (uint64_t)(c - '0');
        decoder->has_count = true;
        return true;
    }
    if (c == '$') {
        decoder->next.x = decoder->left;
        return advance(decoder, &decoder->next.y, take_count(decoder));
    }
    decoder->saw_a = decoder->saw_a || c == '.';
    decoder->symbols_seen |= symbol_flags_at(at);
    if (c == '.' || (c == 'b' && decoder->first_prefix == 'p'))
        return add_run(decoder, 0);
    if (c == 'o' || c == '*')
        return add_run(decoder, 1);
    return decoder->multistate ? read_state_letter(decoder, at)
                               : read_two_state_letter(decoder, at);
}

bool run_decoder_read(RunDecoder *decoder, const char *at)
{
    decoder->unchecked = at;
    if (!decoder->multistate && !decoder->symbols_seen)
        decoder->multistate = has_states_of_rule_in_use(decoder->reader, at);
    for (unsigned steps = 1; *at && *at != '!'; steps++) {
        const char *start = at;
        if (!decoder->multistate && !decoder->has_count &&
            decoder->next.x < COORDINATE_LIMIT - 64 && decoder->next.y < COORDINATE_LIMIT)
            at = read_short_runs(decoder, at);
        if (at == start && !read_character(decoder, at++))
            return false;
        if (steps % STEPS_BETWEEN_CHECKS == 0 && !reader_check_memory(decoder->reader, 0))
            return false;
    }
    if (*at == '!')
        decoder->after_end = at + 1;
    return reader_check_memory(decoder->reader, 0);
}

/* Two symbols for the same state give a warning, or an error if one was probably not a cell. */
static bool check_mixed_symbols(const RunDecoder *decoder)
{
    const unsigned seen = decoder->symbols_seen;
    const bool two_dead = seen & SAW_B && seen & SAW_DOT;
    const bool two_alive = seen & SAW_O && seen & SAW_STAR;
    /* A small .grd is written with dots, so editing one by hand can mix "..." with 'b'. */
    if (two_dead && seen & SAW_ELLIPSIS && !decoder->reader->is_grd)
        return reader_fail(decoder->reader,
                           "the RLE data contains '...', so some cells are missing");
    if (seen & SAW_STAR && (seen & SAW_STATE || (two_alive && !(seen & SAW_DOT))))
        return reader_fail(decoder->reader, "the RLE data contains '*', perhaps from a bullet or "
                                            "bold text; remove it, or write 'o' for a live cell");
    if (two_dead || two_alive)
        reader_warn(decoder->reader,
                    "the RLE data contains both %s, which were read as the same state",
                    two_dead ? "'b' and '.'" : "'o' and '*'");
    return true;
}

bool run_decoder_finish(RunDecoder *decoder)
{
    if (decoder->first_prefix == 'p' && !check_mixed_symbols(decoder))
        return false;
    if (decoder->other_letters && !decoder->after_end)
        return reader_fail(decoder->reader,
                           "the RLE data has letters other than b and o, and no closing '!'");
    if (decoder->has_count && !decoder->prefix)
        reader_warn(decoder->reader, "the last count has no cell after it, and was ignored");
    return !decoder->prefix ||
           reader_fail(decoder->reader,
                       "the pattern is truncated in the middle of a two-letter state");
}
