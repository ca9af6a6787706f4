/*
 * Recognises files that are not Life patterns by their first bytes, to say what they are instead.
 */
#pragma once

#include "tlife/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Fails, naming the type of the file, if `head` starts with the signature of a known type. */
bool file_signature_check(const uint8_t *head, size_t length, Error *error);
