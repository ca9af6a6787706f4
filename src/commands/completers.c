/* Completes paths, and the names of patterns, rules, themes and guests. */
#include "completers.h"

#include "tlife/base/text.h"
#include "tlife/census/soup.h"
#include "tlife/library/lexicon.h"
#include "tlife/life/rule_search.h"
#include "tlife/view/theme.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

static void offer_folder_entry(Completions *completions, const char *folder, const char *name)
{
    const char *typed = completions_typed(completions), *base = path_basename(typed);
    /* Hidden files are offered once a dot has been typed, but "." and ".." never are. */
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
    const char *typed = completions_typed(completions);
    Path folder;
    Error ignored;
    struct dirent **entries;
    if (!path_format(&folder, &ignored, "%.*s.", (int)(path_basename(typed) - typed), typed) ||
        !path_resolve(&folder, folder.text, &ignored))
        return;
    const int count = scandir(folder.text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        offer_folder_entry(completions, folder.text, entries[i]->d_name);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static void offer_patterns(Completions *completions, unsigned locations)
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
    offer_patterns(completions, LOCATION_SAVED);
    complete_path(completions);
}

/* Once a path has reached into an archive, offers the patterns there. */
static void offer_archive_members(Completions *completions)
{
    const char *typed = completions_typed(completions);
    Path resolved, archive, word;
    Listing listing;
    Error ignored;
    const char *member = strchr(typed, '/') && path_resolve(&resolved, typed, &ignored)
                             ? archived_split_path(resolved.text, &archive)
                             : NULL;
    if (!member || !resolved.text[strlen(archive.text)] ||
        !library_list_archive(archive.text, &listing, &ignored))
        return;
    for (size_t i = 0; i < listing.count; i++)
        if (path_format(&word, &ignored, "%.*s%s", (int)(strlen(typed) - strlen(member)), typed,
                        listing.entries[i].name))
            completions_offer(completions, word.text);
    listing_free(&listing);
}

/* Offers the terms of the Lexicon that have a pattern. A prefix that was typed is kept. */
static void offer_terms(Completions *completions)
{
    const char *typed = completions_typed(completions);
    Listing listing;
    Error ignored;
    if (!library_list(LOCATION_LEXICON, &listing, &ignored))
        return;
    completions->start += (size_t)(lexicon_term_in(typed) - typed);
    for (size_t i = 0; i < listing.count; i++)
        if (!listing.entries[i].is_text_only)
            completions_offer(completions, listing.entries[i].name);
    listing_free(&listing);
}

/* The hundreds of terms are offered only if nothing else fits. */
void complete_pattern(Completions *completions)
{
    offer_patterns(completions, LOCATION_SAVED | LOCATION_BUILT_IN);
    complete_path(completions);
    offer_archive_members(completions);
    if (!completions->count)
        offer_terms(completions);
}

void complete_built_in(Completions *completions)
{
    offer_patterns(completions, LOCATION_BUILT_IN);
}

static void offer_rule_name(void *completions, const char *name)
{
    completions_offer(completions, name);
}

/* The hundreds of other names, and then files, are offered only if no well-known name fits. */
void complete_rule(Completions *completions)
{
    size_t count;
    const NamedRule *rules = rule_catalogue(&count);
    for (size_t i = 0; i < count; i++)
        completions_offer(completions, rules[i].name);
    if (!completions->count)
        rule_each_name(&(RuleSearch){0}, offer_rule_name, completions);
    if (!completions->count)
        complete_path(completions);
}

void complete_census(Completions *completions)
{
    for (SoupSymmetry symmetry = 0; symmetry < SOUP_SYMMETRY_COUNT; symmetry++)
        completions_offer(completions, soup_symmetry_name(symmetry));
    complete_path(completions);
}

void complete_theme(Completions *completions)
{
    for (size_t i = 0; theme_at(i); i++)
        completions_offer(completions, theme_name(theme_at(i)));
}

void complete_guest(Completions *completions)
{
    const Roster *roster = completions->roster;
    /* The first member is the host. */
    for (size_t i = 1; roster && i < roster_length(roster); i++)
        completions_offer(completions, roster->members[i].name.text);
}

void complete_bookmark(Completions *completions)
{
    const Annotations *annotations = completions->annotations;
    for (size_t i = 0; annotations && i < annotations->bookmark_count; i++)
        completions_offer(completions, annotations->bookmarks[i].name);
}
