/* Gets random bytes from the system, writes private files, and loads the user's token file. */
#include "secret.h"

#include "tlife/base/path.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEX_DIGITS "0123456789abcdef"

bool secret_random(void *bytes, size_t length, Error *error)
{
    return getentropy(bytes, length) == 0 || error_from_errno(error, "cannot get random bytes");
}

bool secret_save(const char *name, SafeFileWriter *writer, void *context, Error *error)
{
    Path path;
    return path_in_user_folder(&path, FOLDER_STATE, name, error) &&
           path_make_parents(path.text, error) &&
           safe_file_write(path.text, writer, context, error) &&
           (chmod(path.text, S_IRUSR | S_IWUSR) == 0 ||
            error_from_errno(error, "cannot set the permissions of %s", path.text));
}

void token_print(FILE *file, const GuestToken *token)
{
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        fprintf(file, "%02x", token->bytes[i]);
}

bool token_parse(const char *text, GuestToken *token)
{
    if (strspn(text, HEX_DIGITS) != (size_t)2 * TOKEN_SIZE)
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token->bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return true;
}

static bool write_token(FILE *file, void *token, Error *error)
{
    (void)error;
    token_print(file, token);
    fputc('\n', file);
    return true;
}

bool token_load(GuestToken *token, Error *error)
{
    Path path;
    char line[256];
    FILE *file =
        path_in_user_folder(&path, FOLDER_STATE, "token", error) ? fopen(path.text, "r") : NULL;
    const bool is_stored = file && fgets(line, sizeof line, file) && token_parse(line, token);
    if (file)
        fclose(file);
    if (is_stored)
        return true;
    if (!secret_random(token, sizeof *token, error))
        return false;
    secret_save("token", write_token, token, error);
    return true;
}
