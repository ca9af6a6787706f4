/*
 * The two hash functions that a census needs: SHA-256 for soups, and MD5 for the codes of growth.
 */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

typedef enum { DIGEST_SHA256, DIGEST_MD5 } DigestKind;

/* An MD5 digest fills only the first 16 bytes. */
typedef struct {
    uint8_t bytes[32];
} Digest;

/*
 * In a build without OpenSSL this always fails, with a message that names the package to install.
 */
bool digest_text(DigestKind kind, const char *text, Digest *digest, Error *error);
