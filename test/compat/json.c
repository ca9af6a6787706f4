/* Splits a JSON object into its fields, and compares them as text. */
#include "json.h"

#include <stddef.h>
#include <string.h>

/* The length of the `"name":value` that starts at `field`. */
static size_t field_length(const char *field)
{
    const char *at = field;
    bool in_string = false;
    for (int depth = 0; *at && (in_string || depth > 0 || !strchr(",}", *at)); at++) {
        if (*at == '"')
            in_string = !in_string;
        else if (in_string)
            at += at[0] == '\\' && at[1];
        else
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
    }
    return (size_t)(at - field);
}

/* The field after `field`, or NULL after the last. */
static const char *next_field(const char *field)
{
    const char *end = field + field_length(field);
    return *end == ',' ? end + 1 : NULL;
}

static bool has_field(const char *object, const char *wanted)
{
    const size_t length = field_length(wanted);
    const bool any_value = wanted[length - 1] == '*';
    for (const char *field = object + 1; field; field = next_field(field))
        if (strncmp(field, wanted, length - any_value) == 0 &&
            (any_value || field_length(field) == length))
            return true;
    return false;
}

bool json_has_fields(const char *actual, const char *released)
{
    if (actual[0] != '{' || actual[strlen(actual) - 1] != '}')
        return false;
    for (const char *field = released + 1; field; field = next_field(field))
        if (!has_field(actual, field))
            return false;
    return true;
}
