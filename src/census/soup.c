/* Generates a soup from its root and number, and parses names such as "soup:ROOT:N". */
#include "tlife/census/soup.h"

#include "digest.h"

#include "tlife/base/text.h"

#include <stdio.h>
#include <string.h>

bool soup_check_available(Error *error)
{
    Digest digest;
    return digest_text(DIGEST_SHA256, "", &digest, error);
}

bool soup_check_root(const char *root, Error *error)
{
    char printable[ROOT_SIZE];
    if (!text_copy(printable, sizeof printable, root))
        return error_set(error, "the root must be at most %d bytes long", ROOT_SIZE - 1);
    text_make_printable(printable);
    return (root[0] && strcmp(printable, root) == 0) ||
           error_set(error, "the root must be printable text");
}

Pattern *soup_make(const char *root, uint64_t number, Error *error)
{
    char seed[ROOT_SIZE + sizeof(NumberText)];
    snprintf(seed, sizeof seed, "%s%s", root, number_text(number).text);
    Digest digest;
    if (!digest_text(DIGEST_SHA256, seed, &digest, error))
        return NULL;

    PatternBuilder *builder = builder_create();
    for (int y = 0; y < SOUP_SIDE; y++) {
        uint64_t row = 0;
        for (int x = 0; x < SOUP_SIDE; x++)
            row |= (uint64_t)(digest.bytes[2 * y + x / 8] >> (7 - x % 8) & 1) << x;
        builder_add_bits(builder, (Point){-SOUP_SIDE / 2, y - SOUP_SIDE / 2}, row, 1);
    }
    Pattern *soup = builder_finish(builder);
    if (!soup)
        error_no_memory(error);
    return soup;
}

static bool split_name(const char *name, char root[ROOT_SIZE + 1], uint64_t *number, Error *error)
{
    const char *rest = name + strlen(SOUP_PREFIX), *colon = strrchr(rest, ':');
    if (!colon)
        return error_set(error, "invalid soup name; use '" SOUP_PREFIX "ROOT:N'");
    snprintf(root, ROOT_SIZE + 1, "%.*s", (int)(colon - rest), rest);
    return soup_check_root(root, error) && number_parse_count(colon + 1, UINT64_MAX, number, error);
}

Pattern *soup_read(const char *name, Error *error)
{
    char root[ROOT_SIZE + 1];
    uint64_t number = 0;
    if (split_name(name, root, &number, error))
        return soup_make(root, number, error);
    error_prefix(error, "%.100s: ", name);
    return NULL;
}
