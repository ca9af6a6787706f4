/* Files that belong to other programs. */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Fails, naming what the file is, if its first bytes are a signature that is known. */
bool file_signature_check(const uint8_t *head, size_t length, Error *error);
