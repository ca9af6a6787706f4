/*
 * apgsearch's asymmetric soups. Soup n of a root is the SHA-256 of the root followed by n in
 * decimal, as 16 rows of two bytes with the highest bit on the left.
 */
#pragma once

#include "tlife/base/error.h"
#include "tlife/life/pattern.h"

#define SOUP_PREFIX "soup:"
#define SOUP_LIMIT UINT64_C(1000000000000000)

enum { SOUP_SIDE = 16, ROOT_SIZE = 256 };

/* Fails, naming the package to install, if this build cannot make soups. */
bool soup_check_available(Error *error);
/* A root is one short line of printable text. */
bool soup_check_root(const char *root, Error *error);

/* Centred on the origin. */
Pattern *soup_make(const char *root, uint64_t number, Error *error);
/* From "soup:ROOT:N". The root may have colons of its own. */
Pattern *soup_read(const char *name, Error *error);
