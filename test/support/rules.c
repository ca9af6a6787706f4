/* Rules and boundaries from text that a test knows to be good. */
#include "support/cells.h"
#include "support/harness.h"

#include <stdio.h>

Rule rule_from(const char *text)
{
    Rule rule;
    Error error;
    assert_ok(rule_parse(text, &rule, &error), error);
    return rule;
}

Boundary boundary_from(const char *suffix)
{
    char text[80];
    Rule rule;
    Boundary boundary = {0};
    Error error;
    snprintf(text, sizeof text, "B3/S23%s%s", *suffix ? ":" : "", suffix);
    assert_ok(boundary_parse_with_rule(text, &rule, &boundary, &error), error);
    return boundary;
}
