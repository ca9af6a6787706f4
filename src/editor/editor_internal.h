/* The fields of an Editor, for the files of this folder. */
#pragma once

#include "tlife/discovery/announcer.h"
#include "tlife/editor/census.h"

typedef struct {
    /* NULL unless the hosted game is announced. */
    Announcer *announcer;
    /* What the announcer was last given. */
    GameListing listing;
    /* Whether the user has been told that the announcer has lost its service. */
    bool is_interrupted;
} Announcement;

struct Editor {
    Board *boards[EDITOR_MAX_BOARDS];
    size_t board_count, current_board;
    /* The board beside the current one, or NULL, and whether the current one is on the right. */
    Board *other_board;
    bool is_on_right;
    /* Boards that were closed in the middle of their own update, and have yet to be freed. */
    Board *closed[EDITOR_MAX_BOARDS];
    size_t closed_count;
    /* The seed of the first real board, and how many have been opened. They seed new tabs. */
    uint64_t first_seed, boards_opened;
    /* Whether the only board is the empty one that editor_create() made. */
    bool has_placeholder;
    bool has_warned_of_edge, has_quit;

    MemoryPool memory;
    /* A random number that marks the recovery copies of this editor. */
    uint64_t id;

    Settings settings;
    EditorGraphics graphics;
    Keymap keymap;
    MessageLog messages;
    Audio *audio;
    LiveCensus *census;
    CensusPlace census_place;
    Announcement announcement;
    Clipboard clipboard;
    FloatingPaste last_stamp;
    char *exported_text;
    size_t export_limit;
};

/* announcement.c */

/* Takes over `announcer`, which may be NULL, and withdraws any earlier listing. */
void editor_set_announcer(Editor *editor, Announcer *announcer);
/* Whether the game has changed or ended since the last editor_update_announcement(). */
bool editor_announcement_is_stale(const Editor *editor);
void editor_update_announcement(Editor *editor);

/* census.c */

/* Saves the census in the current folder, if no file has all its soups. */
bool editor_keep_census(Editor *editor, Error *error);

/* boards.c */

/* Opens the empty board that stands in until a real one is opened. */
bool editor_open_placeholder(Editor *editor, Error *error);
void editor_close_all_boards(Editor *editor);
