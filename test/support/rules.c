/* Makes rules and boundaries for tests, from text that is known to be valid. See cells.h. */
#include "support/cells.h"
#include "support/harness.h"

#include <stdio.h>
#include <stdlib.h>

static Rule **kept;
static size_t kept_count;

/* This runs before the leak checker, so any reference that is left was leaked by the program. */
static void release_kept(void)
{
    for (size_t i = 0; i < kept_count; i++)
        rule_replace(&kept[i], NULL);
    free(kept);
}

const Rule *rule_kept(Rule *rule)
{
    Rule **grown = realloc(kept, (kept_count + 1) * sizeof(Rule *));
    if (!rule || !grown || (kept_count == 0 && atexit(release_kept) != 0))
        abort();
    kept = grown;
    return kept[kept_count++] = rule;
}

const Rule *rule_from(const char *text)
{
    Error error;
    Rule *rule = rule_parse(text, &error);
    assert_ok(rule != NULL, error);
    return rule_kept(rule);
}

const Rule *life_with_states(int states)
{
    char text[32];
    snprintf(text, sizeof text, "23/3/%d", states);
    return rule_from(text);
}

Boundary boundary_from(const char *suffix)
{
    char text[80];
    Boundary boundary = {0};
    Error error;
    snprintf(text, sizeof text, "B3/S23%s%s", *suffix ? ":" : "", suffix);
    assert_ok(boundary_parse_with_rule(text, &boundary, &error) == rule_life(), error);
    return boundary;
}
