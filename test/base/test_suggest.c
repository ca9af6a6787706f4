/* Tests the loose comparison of names, and the suggestions for mistyped ones. */
#include "support/harness.h"
#include "tlife/base/memory.h"
#include "tlife/base/suggest.h"

TEST(names_ignore_case_and_punctuation)
{
    ck_assert(names_match("Kok's Galaxy", "koks-galaxy"));
    ck_assert(!names_match("glider", "gliders"));
    ck_assert(!names_match("\xC3\xA9", "\xC3\xA8"));
    ck_assert(!names_match("...", "--"));
    ck_assert(name_contains("queen-bee-shuttle", "Bee Shut"));
    ck_assert(!name_contains("queen-bee", "bees"));
    ck_assert(!name_contains("queen-bee", "-"));
}

static const struct {
    const char *typed, *meant;
} typos[] = {
    {"glidr", "glider"},
    {"gilder", "glider"},
    {"gliderr", "glider"},
    {"penta", "pentadecathlon"},
    {"boats", "boat"},
    {"zebra", ""},
    {"b", ""},
    {"", ""},
};

TEST_EACH(the_nearest_name_is_suggested, LENGTH(typos))
{
    static const char *const names[] = {"long boats", "boat", "glider", "pentadecathlon"};
    Suggestion suggestion = {.typed = typos[_i].typed};
    for (size_t i = 0; i < LENGTH(names); i++)
        suggestion_offer(&suggestion, names[i]);
    ck_assert_str_eq(suggestion.best, typos[_i].meant);
    ck_assert_int_eq(suggestion_text(&suggestion, "").text[0] != '\0', typos[_i].meant[0] != '\0');
}
