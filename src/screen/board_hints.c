/* The lists of hints for the board, most useful first, and the choice among them. */
#include "board_hints.h"

#include "tlife/board/hosted_game.h"
#include "tlife/screen/hints.h"

/* clang-format off */
/* These and the help are all that a beginner needs, and they must fit in 80 columns. */
#define ESSENTIAL_HINTS(play_label)                                                             \
    {"draw", "toggle", 0}, {play_label, "play-pause", 0}, {"step", "step", 0},                  \
    {"clear", "clear", 0}, {"undo", "undo", 0}, {"", "faster", 0}, {"speed", "slower", 0},      \
    {"open", "open", 0}, {"save", "save", 0}
enum { ESSENTIAL_COUNT = 9 };
#define FURTHER_HINTS                                                                           \
    {"quit", "quit", 0}, {"rule", "rule", 0}, {"revert", "revert", 0},                          \
    {"edges", "boundary", 0}, {"random", "random", 0}, {"select", "select", 0},                 \
    {"fit", "fit", 0}, {"help", "help", 0}, {0}
#define HOSTING_HINTS {"chat", "chat", 0}, {"who", "who", 0}
#define VIEW_HINTS                                                                              \
    {"quit", "quit", 0}, {"fit", "fit", 0}, {"", "zoom-in", 0}, {"zoom", "zoom-out", 0},        \
    {"grid", "grid", 0}, {"colours", "colouring", 0}, {"help", "help", 0}, {0}
#define WATCHING_HINTS                                                                          \
    HOSTING_HINTS, {"follow", "follow", 0}, {"own copy", "tab-copy", 0},                        \
    {"identify", "identify", 0}, {"save", "save", 0}, VIEW_HINTS
#define PASTING_HINTS                                                                           \
    {"place", "place", 0}, {"rotate", "rotate right", 0}, {"flip", "flip x", 0},                \
    {"step", "advance", 0}, {"back", "rewind", 0}
#define FURTHER_PASTING_HINTS                                                                   \
    {"flip vertically", "flip y", 0}, {"mode", "paste-mode", 0},                                \
    {"place a copy", "place again", 0}, {"cancel", NULL, K_ESCAPE}, {0}
/* clang-format on */

static const Hint selecting[] = {
    {"copy", "copy", 0},      {"cut", "cut", 0},
    {"move", "move", 0},      {"erase", "erase", 0},
    {"flip", "flip x", 0},    {"rotate", "rotate right", 0},
    {"fill", "fill", 0},      {"shrink", "shrink", 0},
    {"invert", "invert", 0},  {"advance", "advance", 0},
    {"line", "line", 0},      {"rectangle", "rectangle", 0},
    {"done", NULL, K_ESCAPE}, {0},
};

static const Hint pasting[] = {
    PASTING_HINTS, {"find a place", "next-placement", 0}, FURTHER_PASTING_HINTS};

static const Hint *hints_without_control(const Board *board, KeyContext context)
{
    static const Hint placing[] = {PASTING_HINTS, FURTHER_PASTING_HINTS};
    static const Hint reading[] = {
        {"copy", "copy", 0}, {"identify", "identify", 0}, {"done", NULL, K_ESCAPE}, {0}};
    static const Hint stamping[] = {
        {"draw", "toggle", 0}, {"stamp", "stamp", 0}, {"undo", "undo", 0}, WATCHING_HINTS};
    static const Hint drawing[] = {{"draw", "toggle", 0}, {"pen", "pen", 0}, WATCHING_HINTS};
    static const Hint watching[] = {WATCHING_HINTS}, only_viewing[] = {VIEW_HINTS};
    if (context == CONTEXT_PASTE)
        return placing;
    if (board_lacks_first_frame(board) || !board_is_connected(board))
        return only_viewing;
    if (context == CONTEXT_SELECT)
        return reading;
    if (board_permits(board, PERMISSION_STAMP))
        return stamping;
    return board_permits(board, PERMISSION_DRAW) ? drawing : watching;
}

static const Hint *hints_with_control(const Board *board)
{
    /* The space after "play" keeps the other hints from moving when it changes to "pause". */
    static const Hint paused[] = {ESSENTIAL_HINTS("play "), FURTHER_HINTS};
    static const Hint playing[] = {ESSENTIAL_HINTS("pause"), FURTHER_HINTS};
    static const Hint hosting_paused[] = {ESSENTIAL_HINTS("play "), HOSTING_HINTS, FURTHER_HINTS};
    static const Hint hosting_playing[] = {ESSENTIAL_HINTS("pause"), HOSTING_HINTS, FURTHER_HINTS};
    const bool is_playing = board_snapshot(board)->playing;
    if (board_game(board))
        return is_playing ? hosting_playing : hosting_paused;
    return is_playing ? playing : paused;
}

void board_hints_draw(const Screen *screen)
{
    const Board *board = editor_board(screen->editor);
    const KeyContext context = editor_key_context(screen->editor);
    if (!board_permits(board, PERMISSION_CONTROL))
        hints_draw(screen, hints_without_control(board, context), 0);
    else if (context != CONTEXT_BOARD)
        hints_draw(screen, context == CONTEXT_PASTE ? pasting : selecting, 0);
    else
        hints_draw(screen, hints_with_control(board), ESSENTIAL_COUNT);
}
