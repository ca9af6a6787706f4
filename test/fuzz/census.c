/* Fuzzes the reader of census logs. */
#include "target.h"

#include "tlife/census/census.h"

#include <stdlib.h>
#include <string.h>

/* Reads a log and returns it as tlife would write it, for free(). Returns NULL if it is refused. */
static char *rewritten(const char *bytes, size_t length)
{
    FILE *in = fmemopen((void *)bytes, length, "r");
    REQUIRE(in);
    Census census;
    Error error;
    char *text = NULL;
    if (census_read(&census, in, "log", &error) || refused(&error)) {
        size_t size;
        FILE *out = open_memstream(&text, &size);
        REQUIRE(out);
        census_write(&census, NULL, out);
        fclose(out);
    }
    census_free(&census);
    fclose(in);
    return text;
}

bool fuzz_census(const char *name, const char *bytes, size_t length)
{
    (void)name;
    char *once = length ? rewritten(bytes, length) : NULL;
    if (!once)
        return false;
    require_printable(once, "\n");
    char *twice = rewritten(once, strlen(once));
    REQUIRE(twice && strcmp(once, twice) == 0);
    free(once);
    free(twice);
    return true;
}
