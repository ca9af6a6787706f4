/* Works out the library's apgcodes from its patterns, so that no table of them can go stale. */
#include "tlife/study/object_names.h"

#include "spelling.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/library/library.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Nothing in the library has a longer period, or is larger. */
    LONGEST_PERIOD = 128,
    LARGEST = 1000,
    /* In this time a gun makes up for any glider that was left out of its picture. */
    HEAD_START = 60,
    LONGEST_CHASE = 600,
};

typedef struct {
    ObjectName name;
    Cells cells;
    /* Empty unless it is periodic. */
    Apgcode code;
    bool may_grow;
} Entry;

struct ObjectNames {
    Rule *rule;
    Entry *entries;
    size_t count;
};

static Apgcode code_if_periodic(Lab *lab, const Cells *cells)
{
    const Motion motion = cells_motion(lab, cells, LONGEST_PERIOD);
    return motion.period ? apgcode_of(lab, cells, motion) : (Apgcode){""};
}

static bool add_entry(ObjectNames *names, Lab *lab, const LibraryEntry *listed, Error *error)
{
    Document document;
    if (!library_entry_open(listed, &document, (Report){.error = error}))
        return false;
    if (rule_equal(document.rule, names->rule)) {
        Entry *entry = &names->entries[names->count++];
        text_copy(entry->name.name, sizeof entry->name.name, listed->name);
        text_copy(entry->name.title, sizeof entry->name.title,
                  document.name ? document.name : listed->name);
        entry->cells = cells_of(lab, document.cells);
        if (strcmp(listed->group, "methuselah") != 0 && strcmp(listed->group, "growth") != 0 &&
            strcmp(listed->group, "predecessor") != 0) {
            entry->code = code_if_periodic(lab, &entry->cells);
            entry->may_grow = !entry->code.text[0];
        }
    }
    document_free(&document);
    return lab_check(lab, error);
}

ObjectNames *object_names_create(const Rule *rule, Error *error)
{
    /* A lab cannot step the other families, so nothing has a name under them. */
    if (!rule_as_3x3(rule))
        return memory_new(sizeof(ObjectNames), error);
    Listing listing;
    if (!library_list(LOCATION_BUILT_IN, &listing, error))
        return NULL;
    Lab lab = lab_open(rule, NULL);
    ObjectNames *names = lab_alloc(&lab, 1, sizeof *names);
    if (names)
        *names = (ObjectNames){rule_retain(rule), lab_alloc(&lab, listing.count, sizeof(Entry)), 0};
    bool made = lab_check(&lab, error) && names && names->entries;
    for (size_t i = 0; made && i < listing.count; i++)
        made = add_entry(names, &lab, &listing.entries[i], error);
    listing_free(&listing);
    if (made)
        return names;
    object_names_destroy(names);
    return NULL;
}

void object_names_destroy(ObjectNames *names)
{
    if (!names)
        return;
    for (size_t i = 0; i < names->count; i++)
        cells_free(&names->entries[i].cells);
    free(names->entries);
    rule_release(names->rule);
    free(names);
}

ObjectName object_name_of_code(const ObjectNames *names, const char *code)
{
    for (size_t i = 0; code[0] && i < names->count; i++)
        if (strcmp(names->entries[i].code.text, code) == 0)
            return names->entries[i].name;
    if (strcmp(code, APGCODE_UNCLASSIFIED) == 0)
        return (ObjectName){"", "(unclassified)"};
    if (strcmp(code, APGCODE_EXPLOSIVE) == 0)
        return (ObjectName){"", "(explodes)"};
    return text_starts_with(code, "yl") ? (ObjectName){"", "(grows for ever)"}
                                        : (ObjectName){"", ""};
}

static bool is_same_shape(Lab *lab, const Cells *a, const Cells *b)
{
    if (a->count != b->count)
        return false;
    Apgcode first = {""}, second = {""};
    spelling_improve(lab, a, &first);
    spelling_improve(lab, b, &second);
    return first.text[0] && strcmp(first.text, second.text) == 0;
}

static bool grows_into(Lab *lab, const Entry *entry, const Cells *cells)
{
    Course course = course_begin(lab, &entry->cells);
    bool found = false;
    for (; !found && course.generation < LONGEST_CHASE && course.now.count < 2 * cells->count + 64;
         course_step(&course))
        found = course.generation % lab->beat == 0 && is_same_shape(lab, &course.now, cells);
    course_end(&course);
    return found;
}

static ObjectName name_of(const ObjectNames *names, Lab *lab, const Cells *cells)
{
    const Apgcode code = code_if_periodic(lab, cells);
    if (code.text[0])
        return object_name_of_code(names, code.text);
    for (size_t i = 0; i < names->count; i++)
        if (is_same_shape(lab, &names->entries[i].cells, cells))
            return names->entries[i].name;

    ObjectName name = {"", ""};
    Course course = course_begin(lab, cells);
    course_run(&course, cells, HEAD_START);
    for (size_t i = 0; !name.name[0] && course.now.count <= LARGEST && i < names->count; i++)
        if (names->entries[i].may_grow && grows_into(lab, &names->entries[i], &course.now))
            name = names->entries[i].name;
    course_end(&course);
    return name;
}

bool object_name_of_cells(const ObjectNames *names, const Pattern *cells, uint64_t generation,
                          ObjectName *name, Error *error)
{
    *name = (ObjectName){"", ""};
    if (!names->count || pattern_population(cells) > LARGEST)
        return true;
    Lab lab = lab_open(names->rule, NULL);
    Cells list = cells_at_even(&lab, cells, generation);
    *name = name_of(names, &lab, &list);
    cells_free(&list);
    return lab_check(&lab, error);
}
