/* The colour tables of the themes, and the style that a theme gives each part of the screen. */
#include "tlife/view/theme.h"

#include "theme_colours.h"
#include "tlife/base/memory.h"
#include "tlife/base/number.h"
#include "tlife/view/colour.h"

#include <strings.h>

struct Theme {
    const char *name;
    const ThemeColours *at_256, *at_8;
    Palette palette;
    /* A theme that keeps the terminal's background uses these for `at_256` once that is known. */
    const ThemeColours *on_dark, *on_light;
};

enum { NONE = COLOUR_DEFAULT, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

#define RAMP(...)                           \
    {                                       \
        LENGTH(((int16_t[]){__VA_ARGS__})), \
        {                                   \
            __VA_ARGS__                     \
        }                                   \
    }

/* clang-format off */
static const ThemeColours no_colours = {
    .background = NONE, .text = NONE, .faint = NONE, .frame = NONE, .accent = NONE, .key = NONE,
    .good = NONE, .warning = NONE, .error = NONE, .on_fill = NONE,
    .bar = NONE, .bar_text = NONE, .bar_strong = NONE,
    .alive = NONE, .cursor = NONE, .cursor_alive = NONE, .floating = NONE,
    .selection = NONE, .selected = NONE, .edge = NONE, .joined = NONE, .grid = NONE, .tenth = NONE,
    .dying = RAMP(NONE), .age = RAMP(NONE), .trail = RAMP(NONE), .density = RAMP(NONE),
    .crowding = RAMP(NONE), .wheel = RAMP(NONE),
};

/* This uses only mid-tones, because the terminal's background may be black or white. */
static const ThemeColours default_256 = {
    .background = NONE, .text = NONE, .faint = 244, .frame = 67, .accent = 32, .key = 166,
    .good = 35, .warning = 172, .error = 197, .on_fill = 16,
    .bar = 238, .bar_text = 251, .bar_strong = 231,
    .alive = 35, .cursor = 202, .cursor_alive = 214, .floating = 170,
    .selection = 67, .selected = 158, .edge = 66, .joined = 32, .grid = 243, .tenth = 67,
    .dying = RAMP(38, 32, 33, 69, 63, 62, 61, 60, 96, 97, 98, 99,
                  135, 129, 164, 163, 169, 168, 167, 173, 137, 136, 130, 95),
    .age = RAMP(178, 142, 70, 35, 36, 37, 32, 62),
    .trail = RAMP(36, 37, 31, 67, 103, 244),
    .density = RAMP(32, 37, 35, 70, 178, 208),
    .crowding = RAMP(41, 41, 41, 41, 178, 208, 208, 208),
    .wheel = RAMP(35, 36, 37, 38, 32, 33, 69, 63, 99, 135, 134, 170,
                  169, 168, 204, 203, 202, 208, 172, 178, 142, 106, 70, 34),
    .darkest = 12, .lightest = 52,
};

static const ThemeColours default_on_dark = {
    .background = NONE, .text = NONE, .faint = 246, .frame = 67, .accent = 75, .key = 215,
    .good = 78, .warning = 221, .error = 204, .on_fill = 16,
    .bar = 237, .bar_text = 251, .bar_strong = 231,
    .alive = 42, .cursor = 208, .cursor_alive = 226, .floating = 213,
    .selection = 24, .selected = 195, .edge = 66, .joined = 75, .grid = 239, .tenth = 67,
    .dying = RAMP(45, 39, 33, 69, 63, 62, 61, 60, 96, 97, 98, 99,
                  135, 129, 164, 163, 169, 168, 167, 173, 137, 136, 130, 95),
    .age = RAMP(228, 191, 119, 48, 43, 45, 39, 105),
    .trail = RAMP(36, 37, 31, 67, 60, 240),
    .density = RAMP(39, 44, 48, 119, 227, 215),
    .crowding = RAMP(86, 86, 120, 120, 228, 216, 216, 216),
    .wheel = RAMP(42, 43, 44, 45, 39, 75, 111, 105, 141, 177, 171, 207,
                  206, 205, 204, 203, 209, 208, 214, 220, 184, 148, 112, 77),
    .darkest = 18, .lightest = 92,
};

static const ThemeColours default_on_light = {
    .background = NONE, .text = NONE, .faint = 242, .frame = 67, .accent = 25, .key = 166,
    .good = 29, .warning = 166, .error = 161, .on_fill = 231,
    .bar = 253, .bar_text = 238, .bar_strong = 16,
    .alive = 29, .cursor = 202, .cursor_alive = 136, .floating = 163,
    .selection = 153, .selected = 18, .edge = 66, .joined = 26, .grid = 250, .tenth = 110,
    .dying = RAMP(31, 32, 33, 69, 75, 111, 147, 146, 140, 134, 135, 171,
                  170, 169, 168, 204, 210, 209, 215, 179, 180, 174, 138, 248),
    .age = RAMP(172, 136, 64, 28, 30, 31, 25, 55),
    .trail = RAMP(36, 37, 74, 110, 146, 250),
    .density = RAMP(26, 30, 28, 94, 166, 160),
    .crowding = RAMP(24, 24, 22, 22, 166, 160, 160, 160),
    .wheel = RAMP(29, 30, 31, 25, 26, 27, 62, 56, 92, 91, 128, 127,
                  126, 125, 161, 160, 166, 130, 136, 100, 64, 70, 34, 28),
    .darkest = 2, .lightest = 40,
};

static const ThemeColours dark_256 = {
    .background = 233, .text = 253, .faint = 246, .frame = 67, .accent = 75, .key = 215,
    .good = 114, .warning = 221, .error = 204, .on_fill = 233,
    .bar = 236, .bar_text = 249, .bar_strong = 231,
    .alive = 123, .cursor = 208, .cursor_alive = 226, .floating = 213,
    .selection = 24, .selected = 231, .edge = 60, .joined = 68, .grid = 237, .tenth = 60,
    .dying = RAMP(39, 33, 69, 63, 62, 61, 55, 54, 90, 91, 92, 93,
                  129, 128, 127, 126, 125, 131, 95, 89, 53, 52, 238, 236),
    .age = RAMP(231, 159, 123, 81, 75, 69, 63, 61),
    .trail = RAMP(25, 24, 24, 238, 236, 235),
    .density = RAMP(26, 33, 39, 81, 159, 231),
    .crowding = RAMP(87, 87, 159, 159, 229, 219, 219, 219),
    .wheel = RAMP(123, 117, 111, 105, 141, 177, 213, 212, 211, 210, 209, 215,
                  221, 227, 191, 155, 119, 120, 121, 122),
    .darkest = 18, .lightest = 92,
};

static const ThemeColours light_256 = {
    .background = 231, .text = 235, .faint = 242, .frame = 67, .accent = 25, .key = 166,
    .good = 28, .warning = 166, .error = 160, .on_fill = 231,
    .bar = 253, .bar_text = 239, .bar_strong = 16,
    .alive = 24, .cursor = 202, .cursor_alive = 136, .floating = 163,
    .selection = 153, .selected = 18, .edge = 103, .joined = 32, .grid = 252, .tenth = 110,
    .dying = RAMP(32, 33, 69, 75, 111, 147, 153, 189, 183, 177, 171, 170,
                  169, 168, 204, 210, 209, 215, 179, 180, 174, 181, 188, 254),
    .age = RAMP(214, 208, 167, 132, 97, 61, 24, 236),
    .trail = RAMP(117, 153, 153, 189, 254, 255),
    .density = RAMP(74, 32, 26, 25, 18, 16),
    .crowding = RAMP(24, 24, 20, 20, 126, 160, 160, 160),
    .wheel = RAMP(24, 25, 26, 62, 56, 92, 91, 127, 126, 125, 161, 160,
                  166, 130, 136, 100, 64, 28, 29, 30),
    .darkest = 2, .lightest = 40,
};

static const ThemeColours amber_256 = {
    .background = 232, .text = 222, .faint = 137, .frame = 130, .accent = 214, .key = 229,
    .good = 185, .warning = 208, .error = 203, .on_fill = 232,
    .bar = 235, .bar_text = 179, .bar_strong = 229,
    .alive = 214, .cursor = 45, .cursor_alive = 231, .floating = 229,
    .selection = 58, .selected = 227, .edge = 94, .joined = 172, .grid = 236, .tenth = 94,
    .dying = RAMP(166, 160, 130, 124, 94, 88, 52, 237, 58, 100, 136, 137,
                  173, 167, 131, 161, 125, 89, 53, 95, 101, 241, 239, 235),
    .age = RAMP(230, 228, 220, 214, 208, 166, 130, 94),
    .trail = RAMP(94, 88, 52, 52, 235, 234),
    .density = RAMP(94, 130, 172, 214, 221, 230),
    .crowding = RAMP(220, 220, 227, 227, 229, 231, 231, 231),
    .wheel = RAMP(214, 220, 226, 227, 228, 222, 216, 210, 203, 196, 202, 208),
    .darkest = 12, .lightest = 96,
};

/* A theme for terminals with eight colours. The last arguments are the rest of its wheel. */
#define EIGHT_COLOURS(back, fore, highlight, cell, live_cursor, ...) {                       \
    .background = back, .text = fore, .faint = fore, .frame = fore,                          \
    .accent = highlight, .key = highlight,                                                   \
    .good = GREEN, .warning = YELLOW, .error = RED, .on_fill = BLACK,                        \
    .bar = NONE, .bar_text = NONE, .bar_strong = NONE,                                       \
    .alive = cell, .cursor = RED, .cursor_alive = live_cursor, .selection = BLUE,            \
    .selected = WHITE, .floating = MAGENTA,                                                  \
    .edge = fore, .joined = CYAN, .grid = fore, .tenth = CYAN,                               \
    .dying = RAMP(CYAN, BLUE, MAGENTA), .age = RAMP(YELLOW, GREEN, CYAN, BLUE),              \
    .trail = RAMP(CYAN, BLUE), .density = RAMP(CYAN, GREEN, YELLOW),                         \
    .crowding = RAMP(cell), .wheel = RAMP(cell, __VA_ARGS__),                                \
}

static const ThemeColours default_8 =
    EIGHT_COLOURS(NONE, NONE, MAGENTA, GREEN, YELLOW, CYAN, BLUE, MAGENTA, RED, YELLOW);
static const ThemeColours dark_8 =
    EIGHT_COLOURS(BLACK, WHITE, CYAN, WHITE, YELLOW, CYAN, BLUE, MAGENTA, YELLOW, GREEN);
static const ThemeColours light_8 =
    EIGHT_COLOURS(WHITE, BLACK, BLUE, BLACK, YELLOW, BLUE, CYAN, GREEN, RED, MAGENTA);
static const ThemeColours amber_8 =
    EIGHT_COLOURS(BLACK, YELLOW, WHITE, YELLOW, WHITE, GREEN, CYAN, BLUE, MAGENTA, RED);
/* clang-format on */

static const Theme themes[] = {
    {"default",
     &default_256,
     &default_8,
     {0x101418, 0x2FD080, 0x00AFD7, 0x262C32},
     &default_on_dark,
     &default_on_light},
    {"dark", &dark_256, &dark_8, {0x121212, 0x87FFFF, 0x00AFFF, 0x303030}, NULL, NULL},
    {"light", &light_256, &light_8, {0xFFFFFF, 0x005F87, 0x5FAFD7, 0xDADADA}, NULL, NULL},
    {"amber", &amber_256, &amber_8, {0x080808, 0xFFAF00, 0xD75F00, 0x262626}, NULL, NULL},
    {"mono", &no_colours, &no_colours, {0xFFFFFF, 0x000000, 0x808080, 0xD0D0D0}, NULL, NULL},
};

const Theme *theme_at(size_t index)
{
    return index < LENGTH(themes) ? &themes[index] : NULL;
}

const Theme *theme_find(const char *name, Error *error)
{
    for (size_t i = 0; i < LENGTH(themes); i++)
        if (strcasecmp(name, themes[i].name) == 0)
            return &themes[i];

    Buffer names = {0};
    for (size_t i = 0; i < LENGTH(themes); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", themes[i].name);
    error_set(error, "no theme named '%s'; choose from %s", name, buffer_text(&names));
    buffer_free(&names);
    return NULL;
}

const char *theme_name(const Theme *theme)
{
    return theme->name;
}

Palette theme_palette(const Theme *theme)
{
    return theme->palette;
}

const ThemeColours *theme_colours(const Theme *theme, Display display)
{
    if (display.colours < 256)
        return display.colours >= 8 ? theme->at_8 : &no_colours;
    if (!theme->on_dark || display.background == BACKGROUND_UNKNOWN)
        return theme->at_256;
    return display.background == BACKGROUND_DARK ? theme->on_dark : theme->on_light;
}

Background theme_background(const ThemeColours *colours, Display display)
{
    if (colours->background == NONE)
        return display.background;
    if (colours->background <= WHITE)
        return colours->background == WHITE ? BACKGROUND_LIGHT : BACKGROUND_DARK;
    return background_of(colour_rgb(colours->background));
}

/* A style with a filled background. If `background` is no colour, reverse video is used. */
static Style filled(const ThemeColours *colours, int16_t foreground, int16_t background,
                    uint8_t flags)
{
    if (background == NONE)
        return (Style){colours->text, colours->background, flags | STYLE_REVERSE};
    return (Style){foreground, background, flags};
}

Style theme_style(const Theme *theme, Display display, Role role)
{
    const ThemeColours *colours = theme_colours(theme, display);
    const uint8_t faint_flags = colours->faint == colours->text ? STYLE_DIM : 0;
    /* On terminals with eight colours bold black shows as grey, so black text is not bold. */
    const uint8_t strong_flags = colours->on_fill == BLACK ? 0 : STYLE_BOLD;
    const Style styles[ROLE_COUNT] = {
        [ROLE_TEXT] = {colours->text, colours->background, 0},
        [ROLE_FAINT] = {colours->faint, colours->background, faint_flags},
        [ROLE_TITLE] = {colours->accent, colours->background, STYLE_BOLD},
        [ROLE_KEY] = {colours->key, colours->background, STYLE_BOLD},
        [ROLE_FRAME] = {colours->frame, colours->background, 0},
        [ROLE_CHOSEN] = filled(colours, colours->on_fill, colours->good, 0),
        [ROLE_GOOD] = {colours->good, colours->background, 0},
        [ROLE_WARNING] = {colours->warning, colours->background, STYLE_BOLD},
        [ROLE_ERROR] = {colours->error, colours->background, STYLE_BOLD},
        [ROLE_GRAPH] = {colours->alive, colours->background, 0},
        [ROLE_SECOND_CURSOR] = filled(colours, colours->on_fill, colours->floating, 0),
        [ROLE_STATUS] = filled(colours, colours->bar_text, colours->bar, 0),
        [ROLE_STATUS_STRONG] = filled(colours, colours->bar_strong, colours->bar, 0),
        [ROLE_STATUS_PLAYING] = filled(colours, colours->on_fill, colours->good, strong_flags),
        [ROLE_STATUS_PAUSED] = filled(colours, colours->on_fill, colours->warning, strong_flags),
    };
    return styles[role];
}
