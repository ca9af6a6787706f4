/* UTF-8 and string helpers, including those that make untrusted text safe to show on a terminal. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX = 4, REPLACEMENT_CHARACTER = 0xFFFD };

/* Reads one character and advances. A malformed byte is skipped and reads as U+FFFD. */
uint32_t utf8_next(const char **text);
/* Writes one character as UTF-8, with no NUL after it, and returns the number of bytes. */
size_t utf8_encode(uint32_t character, char bytes[UTF8_MAX]);
/* The length of the UTF-8 byte order mark that `length` bytes of text start with, or 0. */
size_t byte_order_mark_length(const char *text, size_t length);

/* Whether the character is one that web pages and word processors put in place of '-'. */
bool text_is_dash(uint32_t character);
/* False for C0 and C1 controls, line separators and the marks that reorder text. */
bool text_is_printable(uint32_t character);
/* Changes tabs to spaces, and unprintable characters and malformed bytes to '?', in place. */
void text_make_printable(char *text);

/*
 * Copies as much of `from` as fits in `size` bytes with a NUL, without splitting a character.
 * Returns false if some of it did not fit.
 */
bool text_copy(char *to, size_t size, const char *from);
/* Copies at most `length` bytes of `from`, and otherwise behaves as text_copy() does. */
void text_copy_part(char *to, size_t size, const char *from, size_t length);
/* Cuts trailing white space in place and returns the text after any leading white space. */
char *text_trim(char *text);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
