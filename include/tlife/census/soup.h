/*
 * Makes the same 16x16 random soups as apgsearch does with no symmetry. A series of soups is named
 * by any text, which is called its root. Soup n is the SHA-256 digest of the root followed by n in
 * decimal, read as 16 rows of two bytes with the highest bit on the left.
 */
#pragma once

#include "tlife/base/error.h"
#include "tlife/life/pattern.h"

#define SOUP_PREFIX "soup:"
/* The most soups that a census can have. */
#define SOUP_LIMIT UINT64_C(1000000000000000)

enum { SOUP_SIDE = 16, ROOT_SIZE = 256 };

/* Fails, naming the package to install, if this build cannot make soups. */
bool soup_check_available(Error *error);
/* Fails unless `root` is one line of printable text that is not empty and fits in ROOT_SIZE. */
bool soup_check_root(const char *root, Error *error);

/* Returns the soup with that number, centred on the origin. */
Pattern *soup_make(const char *root, uint64_t number, Error *error);
/*
 * Returns the soup that "soup:ROOT:N" names. `name` must begin with SOUP_PREFIX. The root may
 * contain colons.
 */
Pattern *soup_read(const char *name, Error *error);
