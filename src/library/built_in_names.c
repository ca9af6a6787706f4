/* Fills a table of object names with the built-in patterns. */
#include "tlife/library/built_in_names.h"

#include "tlife/library/library.h"

#include <string.h>

/* Patterns of these kinds turn into something else, so their later generations have no name. */
static PhaseMatch phase_match_for(const char *kind)
{
    const bool evolves = strcmp(kind, "methuselah") == 0 || strcmp(kind, "growth") == 0 ||
                         strcmp(kind, "predecessor") == 0;
    return evolves ? MATCH_FIRST_PHASE : MATCH_ANY_PHASE;
}

static bool add_built_in(ObjectNames *names, const LibraryEntry *entry, Error *error)
{
    Document document;
    if (!library_entry_open(entry, &document, (Report){.error = error}))
        return false;
    const bool added =
        object_names_add(names, entry->name, &document, phase_match_for(entry->group), error);
    document_free(&document);
    return added;
}

ObjectNames *built_in_object_names(const Rule *rule, Error *error)
{
    Listing listing;
    if (!library_list(LOCATION_BUILT_IN, &listing, error))
        return NULL;
    ObjectNames *names = object_names_create(rule, error);
    for (size_t i = 0; names && i < listing.count; i++) {
        if (!add_built_in(names, &listing.entries[i], error)) {
            object_names_destroy(names);
            names = NULL;
        }
    }
    listing_free(&listing);
    return names;
}
