/* Keeps the listing of an announced game current, in whichever tab the game is. */
#include "editor_internal.h"

#include "tlife/board/hosted_game.h"
#include "tlife/editor/tabs.h"

#include <stdio.h>

static GameAccess access_of(const Board *board)
{
    if (board_game(board)->chat_room.roster.is_locked)
        return ACCESS_LOCKED;
    const Invitation invitation = host_invitation(board_host(board));
    return invitation.code[0] ? ACCESS_CODE : invitation.asks ? ACCESS_ASK : ACCESS_OPEN;
}

static GameListing listing_of(const Board *board)
{
    const Roster *roster = &board_game(board)->chat_room.roster;
    const Snapshot *snapshot = board_snapshot(board);
    GameListing listing = {.players = (unsigned)roster->count, .access = access_of(board)};
    listing_set_text(listing.host, roster->members[0].name.text);
    listing_set_text(listing.rule, rule_display_text(snapshot->rule));
    if (snapshot->name[0])
        listing_set_text(listing.title, snapshot->name);
    else
        snprintf(listing.title, sizeof listing.title, "%s's game", roster->members[0].name.text);
    return listing;
}

void editor_set_announcer(Editor *editor, Announcer *announcer)
{
    announcer_close(editor->announcement.announcer);
    editor->announcement = (Announcement){.announcer = announcer};
}

bool editor_announcement_is_stale(const Editor *editor)
{
    if (!editor->announcement.announcer)
        return false;
    const Board *board = editor_hosted_board(editor);
    if (!board)
        return true;
    const GameListing listing = listing_of(board);
    return !listing_equal(&listing, &editor->announcement.listing);
}

static void report_interruptions(Editor *editor)
{
    Announcement *announcement = &editor->announcement;
    Error error;
    const bool is_interrupted = !announcer_check(announcement->announcer, &error);
    if (is_interrupted && !announcement->is_interrupted)
        message_add(&editor->messages, MESSAGE_ALERT, "The game is not announced: %s",
                    error.message);
    if (!is_interrupted && announcement->is_interrupted)
        message_add(&editor->messages, MESSAGE_PLAIN, "The game is announced again.");
    announcement->is_interrupted = is_interrupted;
}

void editor_update_announcement(Editor *editor)
{
    Announcement *announcement = &editor->announcement;
    if (!announcement->announcer)
        return;
    const Board *board = editor_hosted_board(editor);
    if (!board) {
        editor_set_announcer(editor, NULL);
        return;
    }
    if (editor_announcement_is_stale(editor)) {
        announcement->listing = listing_of(board);
        announcer_set_listing(announcement->announcer, &announcement->listing);
    }
    report_interruptions(editor);
}
