/* The sources of completions. */
#include "command.h"

#include "tlife/base/text.h"
#include "tlife/library/library.h"
#include "tlife/view/theme.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_COMPLETIONS = 500 };

const char *completions_word(const Completions *completions)
{
    return completions->line + completions->start;
}

const char *completions_at(const Completions *completions, size_t index)
{
    const char *word = buffer_text(&completions->words);
    for (; index > 0; index--)
        word += strlen(word) + 1;
    return word;
}

void completions_offer(Completions *completions, const char *word)
{
    const char *typed = completions_word(completions);
    if (completions->count == MOST_COMPLETIONS || strncasecmp(word, typed, strlen(typed)) != 0)
        return;
    for (const char *at = word; *at;)
        if (!text_is_printable(utf8_next(&at)))
            return;
    const char *known = buffer_text(&completions->words);
    for (size_t i = 0; i < completions->count; i++, known += strlen(known) + 1)
        if (strcmp(known, word) == 0)
            return;
    buffer_add(&completions->words, word, strlen(word) + 1);
    completions->count += !completions->words.failed;
}

static void offer_entry(Completions *completions, const char *folder, const char *name)
{
    const char *typed = completions_word(completions), *base = path_basename(typed);
    const bool is_hidden = name[0] == '.' && (base[0] != '.' || !name[strspn(name, ".")]);
    Path entry, word;
    Error ignored;
    if (!is_hidden && text_starts_with(name, base) &&
        path_format(&entry, &ignored, "%s/%s", folder, name) &&
        path_format(&word, &ignored, "%.*s%s%s", (int)(base - typed), typed, name,
                    path_is_folder(entry.text) ? "/" : ""))
        completions_offer(completions, word.text);
}

void complete_path(Completions *completions)
{
    const char *typed = completions_word(completions);
    Path folder;
    Error ignored;
    struct dirent **entries;
    if (!path_format(&folder, &ignored, "%.*s.", (int)(path_basename(typed) - typed), typed) ||
        !path_resolve(&folder, folder.text, &ignored))
        return;
    const int count = scandir(folder.text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        offer_entry(completions, folder.text, entries[i]->d_name);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static void offer_shelves(Completions *completions, unsigned locations)
{
    Listing listing;
    Error ignored;
    if (!library_list(locations, &listing, &ignored))
        return;
    for (size_t i = 0; i < listing.count; i++)
        completions_offer(completions, listing.entries[i].name);
    listing_free(&listing);
}

void complete_saved(Completions *completions)
{
    offer_shelves(completions, LOCATION_SAVED);
    complete_path(completions);
}

void complete_pattern(Completions *completions)
{
    offer_shelves(completions, LOCATION_SAVED | LOCATION_BUILT_IN);
    complete_path(completions);
}

void complete_built_in(Completions *completions)
{
    offer_shelves(completions, LOCATION_BUILT_IN);
}

void complete_rule(Completions *completions)
{
    size_t count;
    const NamedRule *rules = rule_catalogue(&count);
    for (size_t i = 0; i < count; i++)
        completions_offer(completions, rules[i].name);
}

void complete_theme(Completions *completions)
{
    for (size_t i = 0; theme_at(i); i++)
        completions_offer(completions, theme_name(theme_at(i)));
}

void complete_guest(Completions *completions)
{
    const Roster *roster = completions->roster;
    /* The first is the host. */
    for (size_t i = 1; roster && i < roster->count; i++)
        completions_offer(completions, roster->members[i].name.text);
}

void complete_setting(Completions *completions)
{
    if (strchr(completions_word(completions), ' '))
        complete_command_line(completions);
    else
        for (size_t i = 0; command_at(i); i++)
            if (command_at(i)->flags & SETTING)
                completions_offer(completions, command_at(i)->name);
}

void complete_binding(Completions *completions)
{
    const char *word = completions_word(completions), *space = strchr(word, ' ');
    if (space) {
        completions->start += (size_t)(space - word) + strspn(space, " ");
        complete_command_line(completions);
    }
}
