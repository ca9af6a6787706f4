/* Base64 with the standard alphabet of RFC 4648. It allocates no memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* How many digits it takes to encode `size` bytes, not counting any padding. */
#define BASE64_DIGITS(size) ((4 * (size) + 2) / 3)

/*
 * Writes the digits, then the '=' that pad them to a multiple of four, then a NUL. `text` needs
 * room for BASE64_DIGITS(size) + 3 characters.
 */
void base64_encode(const void *bytes, size_t size, char *text);
/* How many of the characters at the start of `text` are base64 digits. */
size_t base64_span(const char *text);
/* Reads `size` bytes from `text`, which must begin with at least BASE64_DIGITS(size) digits. */
void base64_decode(const char *text, uint8_t *bytes, size_t size);
