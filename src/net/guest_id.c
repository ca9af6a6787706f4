/* Compares guest IDs, and keeps lists of them for mutes and bans. */
#include "guest_id.h"

#include "tlife/base/memory.h"

#include <string.h>
#include <strings.h>

bool guest_id_matches(const GuestId *a, const GuestId *b)
{
    return memcmp(&a->token, &b->token, sizeof a->token) == 0 ||
           (a->address[0] && strcmp(a->address, b->address) == 0);
}

bool guest_ids_contain(const GuestIdList *list, const GuestId *id)
{
    for (size_t i = 0; i < list->count; i++)
        if (guest_id_matches(&list->entries[i], id))
            return true;
    return false;
}

static void remove_at(GuestIdList *list, size_t index)
{
    memmove(list->entries + index, list->entries + index + 1,
            (--list->count - index) * sizeof *list->entries);
}

bool guest_ids_add(GuestIdList *list, const GuestId *id, Error *error)
{
    if (list->count == MAX_GUEST_IDS)
        remove_at(list, 0);
    GuestId *entries =
        memory_grow(list->entries, &list->capacity, list->count + 1, sizeof *entries);
    if (!entries)
        return error_no_memory(error);
    list->entries = entries;
    entries[list->count++] = *id;
    return true;
}

void guest_ids_remove(GuestIdList *list, const GuestId *id)
{
    for (size_t i = list->count; i-- > 0;)
        if (guest_id_matches(&list->entries[i], id))
            remove_at(list, i);
}

size_t guest_ids_remove_named(GuestIdList *list, const char *name)
{
    const size_t before = list->count;
    for (size_t i = list->count; i-- > 0;)
        if (!name || strcasecmp(list->entries[i].name.text, name) == 0)
            remove_at(list, i);
    return before - list->count;
}
