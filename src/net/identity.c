/* Lists of guests, the file of bans, and the file that holds a guest's token. */
#include "identity.h"

#include "tlife/base/memory.h"
#include "tlife/base/path.h"
#include "tlife/base/safe_file.h"
#include "tlife/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEX_DIGITS "0123456789abcdef"

bool identity_matches(const Identity *a, const Identity *b)
{
    return memcmp(&a->token, &b->token, sizeof a->token) == 0 ||
           (a->address[0] && strcmp(a->address, b->address) == 0);
}

bool identities_have(const IdentityList *list, const Identity *identity)
{
    for (size_t i = 0; i < list->count; i++)
        if (identity_matches(&list->entries[i], identity))
            return true;
    return false;
}

static void remove_at(IdentityList *list, size_t index)
{
    memmove(list->entries + index, list->entries + index + 1,
            (--list->count - index) * sizeof *list->entries);
}

bool identities_add(IdentityList *list, const Identity *identity, Error *error)
{
    if (list->count == MOST_LISTED)
        remove_at(list, 0);
    Identity *entries =
        memory_grow(list->entries, &list->capacity, list->count + 1, sizeof *entries);
    if (!entries)
        return error_no_memory(error);
    list->entries = entries;
    entries[list->count++] = *identity;
    return true;
}

void identities_remove(IdentityList *list, const Identity *identity)
{
    for (size_t i = list->count; i-- > 0;)
        if (identity_matches(&list->entries[i], identity))
            remove_at(list, i);
}

size_t identities_remove_named(IdentityList *list, const char *name)
{
    const size_t before = list->count;
    for (size_t i = list->count; i-- > 0;)
        if (!name || strcasecmp(list->entries[i].name.text, name) == 0)
            remove_at(list, i);
    return before - list->count;
}

static void print_token(FILE *file, const Token *token)
{
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        fprintf(file, "%02x", token->bytes[i]);
}

static bool parse_token(const char *text, Token *token)
{
    if (strspn(text, HEX_DIGITS) != (size_t)2 * TOKEN_SIZE)
        return false;
    for (size_t i = 0; i < TOKEN_SIZE; i++)
        token->bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return true;
}

/* "TOKEN NAME [ADDRESS]". */
static bool parse_ban(char *line, Identity *ban)
{
    char *rest;
    Error ignored;
    const char *token = strtok_r(line, " \t\r\n", &rest);
    const char *name = token ? strtok_r(NULL, " \t\r\n", &rest) : NULL;
    const char *address = name ? strtok_r(NULL, " \t\r\n", &rest) : NULL;
    return name && parse_token(token, &ban->token) && name_check(name, &ignored) &&
           text_copy(ban->name.text, sizeof ban->name.text, name) &&
           text_copy(ban->address, sizeof ban->address, address ? address : "");
}

static bool read_bans(FILE *file, const char *path, IdentityList *bans, Error *error)
{
    char line[256];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        Identity ban;
        if (line[0] == '#' || !*text_trim(line))
            continue;
        if (!parse_ban(line, &ban))
            return error_set(error, "%s:%d: a ban is a token, a name and perhaps an address", path,
                             number);
        if (!identities_add(bans, &ban, error))
            return false;
    }
    return !ferror(file) || error_from_errno(error, "cannot read %s", path);
}

bool bans_load(IdentityList *bans, Error *error)
{
    Path path;
    /* With no home there are none, and it is bans_save() that says so. */
    if (!path_in_home(&path, HOME_STATE, "bans", error))
        return true;
    FILE *file = fopen(path.text, "r");
    if (!file && errno != ENOENT && errno != ENOTDIR)
        return error_from_errno(error, "cannot read %s", path.text);
    IdentityList fresh = {0};
    const bool loaded = !file || read_bans(file, path.text, &fresh, error);
    if (file)
        fclose(file);
    free(loaded ? bans->entries : fresh.entries);
    if (loaded)
        *bans = fresh;
    return loaded;
}

static bool write_bans(FILE *file, void *context, Error *error)
{
    (void)error;
    const IdentityList *bans = context;
    for (size_t i = 0; i < bans->count; i++) {
        const Identity *ban = &bans->entries[i];
        print_token(file, &ban->token);
        fprintf(file, " %s%s%s\n", ban->name.text, ban->address[0] ? " " : "", ban->address);
    }
    return true;
}

static bool save_privately(const char *name, SafeFileWriter *writer, void *context, Error *error)
{
    Path path;
    return path_in_home(&path, HOME_STATE, name, error) && path_make_parents(path.text, error) &&
           safe_file_write(path.text, writer, context, error) &&
           (chmod(path.text, S_IRUSR | S_IWUSR) == 0 ||
            error_from_errno(error, "cannot protect %s", path.text));
}

bool bans_save(const IdentityList *bans, Error *error)
{
    IdentityList borrowed = *bans;
    return save_privately("bans", write_bans, &borrowed, error);
}

bool secret_random(void *bytes, size_t length, Error *error)
{
    return getentropy(bytes, length) == 0 || error_from_errno(error, "cannot get random bytes");
}

static bool write_token(FILE *file, void *token, Error *error)
{
    (void)error;
    print_token(file, token);
    fputc('\n', file);
    return true;
}

bool token_load(Token *token, Error *error)
{
    Path path;
    char line[256];
    FILE *file = path_in_home(&path, HOME_STATE, "token", error) ? fopen(path.text, "r") : NULL;
    const bool is_kept = file && fgets(line, sizeof line, file) && parse_token(line, token);
    if (file)
        fclose(file);
    if (is_kept)
        return true;
    if (!secret_random(token, sizeof *token, error))
        return false;
    save_privately("token", write_token, token, error);
    return true;
}
