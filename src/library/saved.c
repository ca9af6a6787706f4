/* Saved grids: files named NAME_RULE.grd in the user's data folder. */
#include "listing.h"

#include "tlife/base/suggest.h"
#include "tlife/base/text.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define FOLDER "grids"
#define EXTENSION ".grd"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { MAX_FILE_NAME = 255 };

static void replace_all(char *text, char from, char to)
{
    for (; *text; text++)
        if (*text == from)
            *text = to;
}

static bool is_classic(const Rule *rule)
{
    return rule->totalistic && rule->states == 2 && rule->neighbourhood == NEIGHBOURS_MOORE;
}

/* "23-3", or for the other families Golly's spelling, as "345_2_4". */
static RuleText rule_tag(const Rule *rule)
{
    RuleText tag = is_classic(rule) ? rule_text_survival_first(rule) : rule_text(rule);
    replace_all(tag.text, '/', is_classic(rule) ? '-' : '_');
    return tag;
}

/* Only a tag that rule_tag() would write counts, so that "run_2.grd" is not under some rule 2. */
static bool read_tag(const char *tag, Rule *rule)
{
    RuleText text;
    Error ignored;
    if (!text_copy(text.text, sizeof text.text, tag))
        return false;
    replace_all(text.text, strchr(tag, '_') ? '_' : '-', '/');
    return rule_parse(text.text, rule, &ignored) && strcmp(rule_tag(rule).text, tag) == 0;
}

/* Cuts the rule off a file name that has no extension, and returns it; empty if there is none. */
static RuleText split_name(char *name)
{
    Rule rule;
    for (char *mark = strchr(name + 1, '_'); mark; mark = strchr(mark + 1, '_')) {
        if (read_tag(mark + 1, &rule)) {
            *mark = '\0';
            return is_classic(&rule) ? rule_text_survival_first(&rule) : rule_text(&rule);
        }
    }
    return (RuleText){""};
}

bool library_save_path(const char *typed, const Rule *rule, Path *path, Error *error)
{
    if (!typed[0])
        return error_set(error, "the name is empty");
    if (strpbrk(typed, "./"))
        return path_resolve(path, typed, error);
    const RuleText tag = rule_tag(rule);
    Path file;
    if (!path_format(&file, error, FOLDER "/%s_%s" EXTENSION, typed, tag.text))
        return false;
    if (strlen(path_base(file.text)) > MAX_FILE_NAME)
        return error_set(error, "the name is too long");
    return path_in_home(path, HOME_DATA, file.text, error);
}

void library_saved_name(const char *path, char *name, size_t size)
{
    const char *file = path_base(path);
    text_copy_part(name, size, file, strlen(file) - strlen(path_extension(file)));
    if (name[0])
        split_name(name);
}

static bool add_file(Listing *listing, const char *folder, const char *file, Error *error)
{
    Path path;
    struct stat status;
    if (file[0] == '.' || !text_ends_with(file, EXTENSION) ||
        !path_format(&path, error, "%s/%s", folder, file) || stat(path.text, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return true;

    char name[MAX_FILE_NAME + 1], summary[64] = "";
    text_copy_part(name, sizeof name, file, strlen(file) - strlen(EXTENSION));
    const RuleText rule = split_name(name);
    struct tm when;
    if (localtime_r(&status.st_mtime, &when))
        strftime(summary, sizeof summary, "saved %Y-%m-%d %H:%M", &when);
    return listing_add(listing, SHELF_SAVED, name, rule.text, summary, path.text, error);
}

bool saved_list(Listing *listing, Error *error)
{
    Path folder;
    Error no_home;
    DIR *files = path_in_home(&folder, HOME_DATA, FOLDER, &no_home) ? opendir(folder.text) : NULL;
    if (!files)
        return true;
    const size_t first = listing->count;
    bool listed = true;
    for (const struct dirent *file; listed && (file = readdir(files));)
        listed = add_file(listing, folder.text, file->d_name, error);
    closedir(files);
    listing_sort(listing, first);
    return listed;
}

typedef enum { MATCH_NONE, MATCH_LOOSE, MATCH_NAME, MATCH_FILE } Match;

static Match match(const LibraryEntry *entry, const char *stem)
{
    const char *file = path_base(entry->path);
    if (text_starts_with(file, stem) && strcmp(file + strlen(stem), EXTENSION) == 0)
        return entry->group[0] ? MATCH_FILE : MATCH_NAME;
    if (strcmp(entry->name, stem) == 0)
        return MATCH_NAME;
    return names_match(entry->name, stem) ? MATCH_LOOSE : MATCH_NONE;
}

static int128 time_saved(const LibraryEntry *entry)
{
    struct stat status;
    if (stat(entry->path, &status) != 0)
        return 0;
    return (int128)status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec;
}

const LibraryEntry *saved_find(const Listing *saved, const char *name, size_t *rivals)
{
    Path stem;
    text_copy(stem.text, sizeof stem.text, name);
    if (text_ends_with(stem.text, EXTENSION))
        stem.text[strlen(stem.text) - strlen(EXTENSION)] = '\0';

    const LibraryEntry *found = NULL;
    Match best = MATCH_LOOSE;
    *rivals = 0;
    for (size_t i = 0; i < saved->count; i++) {
        const LibraryEntry *entry = &saved->entries[i];
        const Match quality = match(entry, stem.text);
        if (quality < best)
            continue;
        *rivals = quality > best ? 1 : *rivals + 1;
        if (*rivals == 1 || time_saved(entry) > time_saved(found))
            found = entry;
        best = quality;
    }
    return found;
}
