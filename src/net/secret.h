/* Secure random bytes, files that only the user can read, and the token that identifies a guest. */
#pragma once

#include "packet.h"

#include "tlife/base/safe_file.h"

/* Fills `bytes` with cryptographically secure random bytes. `length` is at most 256. */
bool secret_random(void *bytes, size_t length, Error *error);
/* Writes the file `name` in tlife's state folder, and makes it readable only by the user. */
bool secret_save(const char *name, SafeFileWriter *writer, void *context, Error *error);

/* Loads the user's token, creating it on first use. If it cannot be saved, it is used just once. */
bool token_load(GuestToken *token, Error *error);
/* These write and read a token as lower-case hexadecimal. */
void token_print(FILE *file, const GuestToken *token);
bool token_parse(const char *text, GuestToken *token);
