/* Secrets: a guest's token, and the randomness and the private files that such things need. */
#pragma once

#include "packet.h"

#include "tlife/base/safe_file.h"

/* Fills `bytes`, at most 256, with randomness that is fit for secrets. */
bool secret_random(void *bytes, size_t length, Error *error);
/* Writes the file `name` in tlife's state folder, for this user's eyes only. */
bool secret_save(const char *name, SafeFileWriter *writer, void *context, Error *error);

/* This user's token, made on first use. If it cannot be kept, it serves for one visit. */
bool token_load(Token *token, Error *error);
/* In hexadecimal. */
void token_print(FILE *file, const Token *token);
bool token_parse(const char *text, Token *token);
