/* Reads and writes the ban file in the user's state folder, which all their games share. */
#include "guest_id.h"
#include "secret.h"

#include "tlife/base/path.h"
#include "tlife/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Parses a line of the form "TOKEN NAME [ADDRESS]". */
static bool parse_ban(char *line, GuestId *ban)
{
    char *rest;
    Error ignored;
    const char *token = strtok_r(line, " \t\r\n", &rest);
    const char *name = token ? strtok_r(NULL, " \t\r\n", &rest) : NULL;
    const char *address = name ? strtok_r(NULL, " \t\r\n", &rest) : NULL;
    return name && token_parse(token, &ban->token) && nickname_check(name, &ignored) &&
           text_copy(ban->name.text, sizeof ban->name.text, name) &&
           text_copy(ban->address, sizeof ban->address, address ? address : "");
}

static bool read_bans(FILE *file, const char *path, GuestIdList *bans, Error *error)
{
    char line[256];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        GuestId ban;
        if (line[0] == '#' || !*text_trim(line))
            continue;
        if (!parse_ban(line, &ban))
            return error_set(error, "%s:%d: a ban must be a token, a name and an optional address",
                             path, number);
        if (!guest_ids_add(bans, &ban, error))
            return false;
    }
    return !ferror(file) || error_from_errno(error, "cannot read %s", path);
}

bool bans_load(GuestIdList *bans, Error *error)
{
    Path path;
    /* Without a home folder there are no bans to load. bans_save() reports the problem. */
    if (!path_in_user_folder(&path, FOLDER_STATE, "bans", error))
        return true;
    FILE *file = fopen(path.text, "r");
    if (!file && errno != ENOENT && errno != ENOTDIR)
        return error_from_errno(error, "cannot read %s", path.text);
    GuestIdList fresh = {0};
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
    const GuestIdList *bans = context;
    for (size_t i = 0; i < bans->count; i++) {
        const GuestId *ban = &bans->entries[i];
        token_print(file, &ban->token);
        fprintf(file, " %s%s%s\n", ban->name.text, ban->address[0] ? " " : "", ban->address);
    }
    return true;
}

bool bans_save(const GuestIdList *bans, Error *error)
{
    GuestIdList borrowed = *bans;
    return secret_save("bans", write_bans, &borrowed, error);
}
