/* The two hash functions that apgsearch's names depend on, from OpenSSL. */
#pragma once

#include "tlife/base/error.h"

#include <stdint.h>

typedef enum { DIGEST_SHA256, DIGEST_MD5 } DigestKind;

/* MD5 fills the first half. */
typedef struct {
    uint8_t bytes[32];
} Digest;

bool digest_text(DigestKind kind, const char *text, Digest *digest, Error *error);
