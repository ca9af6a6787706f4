/* Keeps a board's copy of the chat and the roster, and tracks which lines are new or unread. */
#include "game_link.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A chat line counts as recent for this long. */
#define RECENT_TIME (12 * SECOND)

enum { MOST_RECENT_LINES = 4 };

struct GameLink {
    HostedGame game;
    /* How many lines there had been at the last board_mark_chat_read(). */
    uint64_t lines_read;
    /* When each of the latest lines arrived. Line n is at index n modulo the length. */
    Nanoseconds arrivals[MOST_RECENT_LINES];
    /* When to ask for the host's processor load again, or NEVER while nobody is looking at it. */
    Nanoseconds cpu_load_due;
};

HostedGame *game_link_open(Board *board, Error *error)
{
    board->game = memory_new(sizeof *board->game, error);
    if (!board->game)
        return NULL;
    board->game->cpu_load_due = NEVER;
    return &board->game->game;
}

void game_link_close(Board *board)
{
    free(board->game);
    board->game = NULL;
}

HostedGame *game_link_game(Board *board)
{
    return &board->game->game;
}

const HostedGame *board_game(const Board *board)
{
    return board->game ? &board->game->game : NULL;
}

/* When the line of this age, where the newest has age 0, stops being recent. */
static Nanoseconds expiry(const GameLink *link, size_t age)
{
    const uint64_t line = link->game.chat_room.line_count - 1 - age;
    return link->arrivals[line % MOST_RECENT_LINES] + RECENT_TIME;
}

void board_refresh_game(Board *board)
{
    GameLink *link = board->game;
    HostedGame *game = &link->game;
    const uint64_t lines_before = game->chat_room.line_count;
    board->type->read_chat_room(board, &game->chat_room);
    for (uint64_t line = lines_before; line < game->chat_room.line_count; line++)
        link->arrivals[line % MOST_RECENT_LINES] = board->now;

    game->recent_lines = 0;
    while (game->recent_lines < MIN(game->chat_room.line_count, MOST_RECENT_LINES) &&
           expiry(link, game->recent_lines) > board->now)
        game->recent_lines++;
}

Nanoseconds game_link_deadline(const Board *board)
{
    const GameLink *link = board->game;
    if (!link)
        return NEVER;
    const size_t recent = link->game.recent_lines;
    return MIN(recent ? expiry(link, recent - 1) : NEVER, link->cpu_load_due);
}

void game_link_request_cpu_load_if_due(Board *board)
{
    if (!board->game || board->now < board->game->cpu_load_due)
        return;
    board->game->cpu_load_due = board->now + SECOND;
    board->type->request_cpu_load(board);
}

void board_watch_cpu_load(Board *board, bool is_on)
{
    board->game->cpu_load_due = is_on ? 0 : NEVER;
}

bool board_say(Board *board, const char *text, Error *error)
{
    if (strlen(text) >= CHAT_SIZE)
        return error_set(error, "the message is %zu bytes too long",
                         strlen(text) - (CHAT_SIZE - 1));
    if (!board->type->say(board, text, error))
        return false;
    board_refresh_game(board);
    return true;
}

size_t board_unread_lines(const Board *board)
{
    const HostedGame *game = &board->game->game;
    const uint64_t new_lines = game->chat_room.line_count - board->game->lines_read;
    size_t unread = 0;
    for (uint64_t age = 0; age < MIN(new_lines, CHAT_KEPT); age++) {
        const ChatLine *line = chat_room_line(&game->chat_room, age);
        unread +=
            line->speaker != SPEAKER_GAME && strcmp(line->name.text, game->self.name.text) != 0;
    }
    return unread;
}

void board_mark_chat_read(Board *board)
{
    board->game->lines_read = board->game->game.chat_room.line_count;
}
