/* The table of fuzz targets, and the checks that they share. */
#include "target.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Target targets[] = {
    {"macrocell", fuzz_syntax},
    {"mcell", fuzz_syntax},
    {"rle", fuzz_syntax},
    {"life106", fuzz_syntax},
    {"life105", fuzz_syntax},
    {"dblife", fuzz_syntax},
    {"bare-rle", fuzz_syntax},
    {"picture", fuzz_syntax},
    {"matrix", fuzz_syntax},
    {"hash-picture", fuzz_syntax},
    {"file", fuzz_file},
    {"zip", fuzz_zip},
    {"script", fuzz_script},
    {"pbm", fuzz_syntax},
    {"symbol-grid", fuzz_syntax},
    {"coordinates", fuzz_syntax},
    {"rule", fuzz_rule},
    {"command", fuzz_command},
    {"terminal", fuzz_terminal},
    {"apgcode", fuzz_apgcode},
    {"census", fuzz_census},
    {"host", fuzz_host},
    {"guest", fuzz_guest},
    {"range-rule", fuzz_range_rule},
    {"rule-table", fuzz_rule_table},
    {"appended-rule", fuzz_file},
    {"annotations", fuzz_annotations},
    {"pattern-list", fuzz_pattern_list},
    {"lexicon", fuzz_lexicon},
    {"listing", fuzz_listing},
};

size_t target_count(void)
{
    return LENGTH(targets);
}

const Target *target_at(size_t index)
{
    return &targets[index];
}

const Target *target_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(targets); i++)
        if (strcmp(targets[i].name, name) == 0)
            return &targets[i];
    return NULL;
}

bool target_run(const Target *target, const void *bytes, size_t length)
{
    /* The copy has no spare room, so that ASan detects any read past the NUL. */
    char *copy = memory_zeroed(length + 1, 1);
    REQUIRE(copy);
    if (length)
        memcpy(copy, bytes, length);
    const bool accepted = target->run(target->name, copy, length);
    free(copy);
    return accepted;
}

void target_abort(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
    abort();
}

void require_printable(const char *text, const char *allowed)
{
    while (text && *text) {
        const char *start = text;
        const uint32_t character = utf8_next(&text);
        REQUIRE(character != REPLACEMENT_CHARACTER || text - start > 1);
        REQUIRE(text_is_printable(character) || strchr(allowed, *start));
    }
}

bool refused(const Error *error)
{
    REQUIRE(error->message[0]);
    require_printable(error->message, "");
    return false;
}
