/* Lists of guests. */
#include "passport.h"

#include "tlife/base/memory.h"

#include <string.h>
#include <strings.h>

bool passport_matches(const Passport *a, const Passport *b)
{
    return memcmp(&a->token, &b->token, sizeof a->token) == 0 ||
           (a->address[0] && strcmp(a->address, b->address) == 0);
}

bool passports_have(const PassportList *list, const Passport *passport)
{
    for (size_t i = 0; i < list->count; i++)
        if (passport_matches(&list->entries[i], passport))
            return true;
    return false;
}

static void remove_at(PassportList *list, size_t index)
{
    memmove(list->entries + index, list->entries + index + 1,
            (--list->count - index) * sizeof *list->entries);
}

bool passports_add(PassportList *list, const Passport *passport, Error *error)
{
    if (list->count == MOST_LISTED)
        remove_at(list, 0);
    Passport *entries =
        memory_grow(list->entries, &list->capacity, list->count + 1, sizeof *entries);
    if (!entries)
        return error_no_memory(error);
    list->entries = entries;
    entries[list->count++] = *passport;
    return true;
}

void passports_remove(PassportList *list, const Passport *passport)
{
    for (size_t i = list->count; i-- > 0;)
        if (passport_matches(&list->entries[i], passport))
            remove_at(list, i);
}

size_t passports_remove_named(PassportList *list, const char *name)
{
    const size_t before = list->count;
    for (size_t i = list->count; i-- > 0;)
        if (!name || strcasecmp(list->entries[i].name.text, name) == 0)
            remove_at(list, i);
    return before - list->count;
}
