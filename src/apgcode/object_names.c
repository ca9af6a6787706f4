/* Works out the apgcodes of named patterns from their cells, so that no table of them can go stale.
 */
#include "tlife/apgcode/object_names.h"

#include "tlife/apgcode/apgcode_write.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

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
    /* Only set if the rule is of the 3x3 family. */
    Lab lab;
    Entry *entries;
    size_t count, capacity;
};

static Apgcode code_if_periodic(Lab *lab, const Cells *cells)
{
    const Motion motion = cells_motion(lab, cells, LONGEST_PERIOD);
    return motion.period ? apgcode_of(lab, cells, motion) : (Apgcode){""};
}

ObjectNames *object_names_create(const Rule *rule, Error *error)
{
    ObjectNames *names = memory_new(sizeof *names, error);
    if (names)
        names->rule = rule_retain(rule);
    if (names && rule_as_3x3(rule))
        names->lab = lab_open(rule, NULL);
    return names;
}

bool object_names_add(ObjectNames *names, const char *name, const Document *document,
                      PhaseMatch match, Error *error)
{
    /* Cell lists cannot be stepped under other families of rules, so nothing has a name there. */
    if (!rule_equal(document->rule, names->rule) || !rule_as_3x3(names->rule))
        return true;
    Entry *entries =
        memory_grow(names->entries, &names->capacity, names->count + 1, sizeof *entries);
    if (!entries)
        return error_no_memory(error);
    names->entries = entries;

    Lab *lab = &names->lab;
    Entry *entry = &entries[names->count++];
    *entry = (Entry){.cells = cells_of(lab, document->cells)};
    text_copy(entry->name.name, sizeof entry->name.name, name);
    text_copy(entry->name.title, sizeof entry->name.title, document->name ? document->name : name);
    if (match == MATCH_ANY_PHASE) {
        entry->code = code_if_periodic(lab, &entry->cells);
        entry->may_grow = !entry->code.text[0];
    }
    return lab_check(lab, error);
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
    Lab lab = names->lab;
    Cells list = cells_at_even(&lab, cells, generation);
    *name = name_of(names, &lab, &list);
    cells_free(&list);
    return lab_check(&lab, error);
}
