/* Draws the chat of a hosted game, both over the board and in the chat dialog. */
#pragma once

#include "tlife/net/game.h"
#include "tlife/screen/screen.h"

/*
 * Fills `area` from the bottom up with at most `most` lines, leaving out the `skipped` newest ones.
 * With a NULL `screen` it only measures. Returns how many lines fit whole.
 */
int64_t chat_lines_draw(const Screen *screen, const ChatRoom *chat_room, Area area, int64_t skipped,
                        int64_t most);
