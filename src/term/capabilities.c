/* Finds out the terminal's colours, key strings, screen modes and clipboard. */
#define NCURSES_NOMACROS 1

#include "capabilities.h"

#include "colour_pairs.h"
#include "tlife/base/ascii.h"
#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

/*
 * These turn on and off the reports of mouse buttons, drags and movement, their SGR encoding, and
 * bracketed paste. They are written out because terminfo seldom has them all.
 */
#define REPORTS_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1006h\033[?2004h"
#define REPORTS_OFF "\033[?2004l\033[?1006l\033[?1003l\033[?1002l\033[?1000l"
/* A frame that was truncated may have left a sequence open, or a scrolling region set. */
#define CANCEL "\030\033[r"

enum {
    /* Some terminals ignore a longer text, or hang on it. */
    CLIPBOARD_LIMIT = 1 << 20,
    /* tmux drops a sequence that fills its 1 MiB buffer: "52;c;", the base64 and a final NUL. */
    TMUX_CLIPBOARD_LIMIT = ((1 << 20) - (int)sizeof "52;c;") / 4 * 3,
};

void capability_append(Buffer *text, const char *name)
{
    for (const char *rest = tigetstr(name); rest && *rest; rest++) {
        const char *end = text_starts_with(rest, "$<") ? strchr(rest, '>') : NULL;
        if (end)
            rest = end;
        else
            buffer_add_char(text, *rest);
    }
}

static bool is_ansi(void)
{
    const char *move = tigetstr("cup");
    return move && text_starts_with(move, "\033[");
}

static bool make_screen_sequences(ScreenSequences *sequences, Error *error)
{
    Buffer enter = {0}, leave = {0};
    capability_append(&enter, "smcup");
    capability_append(&enter, "sgr0");
    /* The key strings of an entry are those of keypad mode. Outside it, st sends others. */
    capability_append(&enter, "smkx");
    buffer_add_text(&enter, is_ansi() ? REPORTS_ON : "");

    buffer_add_text(&leave, is_ansi() ? CANCEL REPORTS_OFF : "");
    capability_append(&leave, "rmkx");
    capability_append(&leave, "sgr0");
    capability_append(&leave, "op");
    capability_append(&leave, "smam");
    /* Clear the screen in case the terminal has no alternate screen, or has it disabled. */
    capability_append(&leave, "clear");
    capability_append(&leave, "cnorm");
    capability_append(&leave, "rmcup");

    const bool made = !enter.failed && !leave.failed;
    text_copy(sequences->enter, sizeof sequences->enter, buffer_text(&enter));
    text_copy(sequences->leave, sizeof sequences->leave, buffer_text(&leave));
    buffer_free(&enter);
    buffer_free(&leave);
    return made || error_no_memory(error);
}

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static int count_colours(void)
{
    if (is_set("NO_COLOR") || !has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return 0;
    /* With 16 or 88 colours, only the first 8 match those of xterm's 256. */
    return COLORS == 256 || colour_pairs_are_rgb() ? 256 : COLORS >= 8 ? 8 : 0;
}

static void read_keys(TerminalKeys *keys)
{
    static const struct {
        const char *name;
        Key key;
    } named[] = {
        {"kcuu1", K_UP},     {"kcud1", K_DOWN},    {"kcub1", K_LEFT},
        {"kcuf1", K_RIGHT},  {"khome", K_HOME},    {"kend", K_END},
        {"kpp", K_PAGE_UP},  {"knp", K_PAGE_DOWN}, {"kich1", K_INSERT},
        {"kdch1", K_DELETE}, {"kent", K_ENTER},    {"kcbt", KEY_WITH_SHIFT | K_TAB},
        {"kf1", K_F1},       {"kf2", K_F1 + 1},    {"kf3", K_F1 + 2},
        {"kf4", K_F1 + 3},   {"kf5", K_F1 + 4},    {"kf6", K_F1 + 5},
        {"kf7", K_F1 + 6},   {"kf8", K_F1 + 7},    {"kf9", K_F1 + 8},
        {"kf10", K_F1 + 9},  {"kf11", K_F1 + 10},  {"kf12", K_F1 + 11},
    };
    _Static_assert(LENGTH(named) <= MAX_KEY_STRINGS, "every key string must fit");
    *keys = (TerminalKeys){.keypad_mode = tigetstr("smkx") != NULL};
    for (size_t i = 0; i < LENGTH(named); i++) {
        const char *bytes = tigetstr(named[i].name);
        if (!bytes || bytes[0] != ESCAPE || strlen(bytes) >= KEY_STRING_SIZE)
            continue;
        text_copy(keys->strings[keys->count].bytes, KEY_STRING_SIZE, bytes);
        keys->strings[keys->count++].key = named[i].key;
    }
}

static bool is_dec(const char *name)
{
    return text_starts_with(name, "vt") && is_digit(name[2]);
}

/*
 * Both tmux and GNU screen may call themselves "screen", and over ssh nothing tells them apart.
 * GNU screen has no clipboard sequence, and prints the end of a long one.
 */
static void read_clipboard(Capabilities *capabilities, const char *name)
{
    const bool named_screen = text_starts_with(name, "screen");
    if (!is_ansi() || is_dec(name) || text_starts_with(name, "linux") ||
        (named_screen && is_set("STY")))
        capabilities->clipboard_limit = 0;
    else if (named_screen || text_starts_with(name, "tmux") || is_set("TMUX"))
        capabilities->clipboard_limit = TMUX_CLIPBOARD_LIMIT;
    else
        capabilities->clipboard_limit = CLIPBOARD_LIMIT;
    capabilities->may_print_clipboard = named_screen && !is_set("TMUX");
}

bool capabilities_read(Capabilities *capabilities, const char *name, Error *error)
{
    capabilities->display =
        (Display){.colours = count_colours(),
                  .unicode = !is_dec(name) && !strcmp(nl_langinfo(CODESET), "UTF-8")};
    capabilities->is_multiplexer =
        text_starts_with(name, "screen") || text_starts_with(name, "tmux");
    capabilities->is_in_tmux = capabilities->is_multiplexer && is_set("TMUX");
    const bool is_known_to_parse = is_ansi() && !text_starts_with(name, "linux");
    /* GNU screen would show a question as its status line. */
    capabilities->takes_questions =
        is_known_to_parse && !(capabilities->is_multiplexer && is_set("STY"));
    capabilities->asks_for_background = capabilities->display.colours == 256 && is_known_to_parse;
    capabilities->separates_blocks =
        capabilities->display.unicode && text_starts_with(name, "xterm");
    read_keys(&capabilities->keys);
    read_clipboard(capabilities, name);
    return make_screen_sequences(&capabilities->sequences, error);
}
