/* The width of a character on the screen, and its substitute on a terminal without Unicode. */
#pragma once

#include <stdint.h>

/*
 * The columns that a character takes: 0 if it is combining or invisible, 2 if it is East Asian or
 * an emoji, -1 if the C library cannot print it, and otherwise 1. This is the program's only source
 * of widths. It is the answer of wcwidth(), which curses uses too, so the two agree.
 *
 * Where the locale is not UTF-8, or was never set, the widths are those of C.UTF-8. Any thread may
 * call it.
 */
int character_width(uint32_t character);
/* An ASCII character that looks like `character`, or '?' if there is none. */
uint32_t character_in_ascii(uint32_t character);
