/* The lists of hints for the board, most useful first, and the choice among them. */
#include "board_hints.h"

#include "tlife/board/hosted_game.h"

/* clang-format off */
#define ALONE_HINTS(play_label)                                                                 \
    {play_label, "play-pause", 0}, {"step", "step", 0}, {"revert", "revert", 0},                \
    {"stop", "stop", 0}, {"rule", "rule", 0}, {"save", "save", 0}, {"open", "open", 0},         \
    {"quit", "quit", 0}, {"undo", "undo", 0}, {"clear", "clear", 0}, {"faster", "faster", 0},   \
    {"slower", "slower", 0}, {"boundary", "boundary", 0}, {"select", "select", 0},              \
    {"help", "help", 0}, {0}
#define HOSTING_HINTS(play_label)                                                               \
    {play_label, "play-pause", 0}, {"step", "step", 0}, {"chat", "chat", 0},                    \
    {"who", "who", 0}, {"rule", "rule", 0}, {"save", "save", 0}, {"open", "open", 0},           \
    {"quit", "quit", 0}, {"revert", "revert", 0}, {"undo", "undo", 0}, {"clear", "clear", 0},   \
    {"help", "help", 0}, {0}
#define VIEW_HINTS                                                                              \
    {"quit", "quit", 0}, {"fit", "fit", 0}, {"in", "zoom-in", 0}, {"out", "zoom-out", 0},       \
    {"grid", "grid", 0}, {"colours", "colouring", 0}, {"help", "help", 0}, {0}
#define WATCHING_HINTS                                                                          \
    {"chat", "chat", 0}, {"who", "who", 0}, {"follow", "follow", 0}, {"save", "save", 0},       \
    VIEW_HINTS
/* clang-format on */

static const Hint selecting[] = {
    {"copy", "copy", 0},           {"cut", "cut", 0},
    {"move", "move", 0},           {"flip", "flip x", 0},
    {"rotate", "rotate right", 0}, {"fill", "fill", 0},
    {"shrink", "shrink", 0},       {"erase", "erase", 0},
    {"invert", "invert", 0},       {"advance", "advance", 0},
    {"line", "line", 0},           {"rectangle", "rectangle", 0},
    {"done", NULL, K_ESCAPE},      {0},
};

static const Hint pasting[] = {
    {"place", "place", 0},
    {"flip", "flip x", 0},
    {"upend", "flip y", 0},
    {"rotate", "rotate right", 0},
    {"step", "advance", 0},
    {"mode", "paste-mode", 0},
    {"place and go on", "place again", 0},
    {"cancel", NULL, K_ESCAPE},
    {0},
};

static const Hint *hints_without_control(const Board *board)
{
    static const Hint drawing[] = {{"draw", "toggle", 0}, {"pen", "pen", 0}, WATCHING_HINTS};
    static const Hint watching[] = {WATCHING_HINTS}, only_viewing[] = {VIEW_HINTS};
    if (board_permits(board, PERMISSION_DRAW))
        return drawing;
    return board_permits(board, PERMISSION_SAVE) ? watching : only_viewing;
}

const Hint *board_hints(const Editor *editor)
{
    /* The space after "play" keeps the other hints from moving when it changes to "pause". */
    static const Hint paused[] = {ALONE_HINTS("play ")}, playing[] = {ALONE_HINTS("pause")};
    static const Hint hosting_paused[] = {HOSTING_HINTS("play ")};
    static const Hint hosting_playing[] = {HOSTING_HINTS("pause")};
    const Board *board = editor_board(editor);
    const KeyContext context = editor_key_context(editor);
    const bool is_playing = board_snapshot(board)->playing;
    if (!board_permits(board, PERMISSION_CONTROL))
        return hints_without_control(board);
    if (context != CONTEXT_BOARD)
        return context == CONTEXT_PASTE ? pasting : selecting;
    if (board_game(board))
        return is_playing ? hosting_playing : hosting_paused;
    return is_playing ? playing : paused;
}
