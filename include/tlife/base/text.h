/* UTF-8, and making text from files and strangers safe to show. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4, REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads one character and advances. A malformed byte is skipped and reads as U+FFFD. */
uint32_t utf8_next(const char **text);
/* Returns the number of bytes written; adds no NUL. */
size_t utf8_encode(uint32_t character, char bytes[UTF8_MAX]);

/* False for C0 and C1 controls, line separators and the marks that reorder text. */
bool text_is_printable(uint32_t character);
/* In place: tabs become spaces, and other controls and malformed bytes become '?'. */
void text_make_printable(char *text);

/* Copies as much as fits without splitting a character. False if it had to cut. */
bool text_copy(char *to, size_t size, const char *from);
/* The same, of the first `length` bytes at most. */
void text_copy_part(char *to, size_t size, const char *from, size_t length);
/* Cuts trailing white space in place and returns the first character that is not space. */
char *text_trim(char *text);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
