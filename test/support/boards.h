/* Making universes for boards, and reading a board's cells back. */
#pragma once

#include "tlife/board/board.h"

/* A universe with a built-in pattern or, with NULL, a blank grid of this size with dead edges. */
Universe *universe_for_test(const char *pattern, int64_t width, int64_t height);
/* Waits for the board's tasks, and returns what it then holds, for document_free(). */
Document board_document(Board *board);
/* The cells of board_document(), as picture_of() spells them. */
const char *board_picture(Board *board);
