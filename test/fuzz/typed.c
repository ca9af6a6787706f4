/* Fuzzes what is typed: rules, commands and keys. No command is ever run. */
#include "target.h"

#include "tlife/commands/command.h"
#include "tlife/commands/request.h"
#include "tlife/input/key.h"
#include "tlife/life/boundary.h"
#include "tlife/life/rule3x3.h"

#include <string.h>

static void require_read_back(const char *spelling, const Rule *rule, const Boundary *boundary)
{
    Buffer text = {0};
    buffer_add_text(&text, spelling);
    if (boundary->kind != BOUNDARY_PLANE)
        buffer_printf(&text, ":%s", boundary_suffix(boundary).text);
    Boundary boundary_again = {0};
    Error error;
    Rule *rule_again = boundary_parse_with_rule(buffer_text(&text), &boundary_again, &error);
    REQUIRE(rule_again && rule_equal(rule_again, rule));
    rule_release(rule_again);
    REQUIRE(boundary_equal(&boundary_again, boundary));
    buffer_free(&text);
}

bool fuzz_rule(const char *name, const char *bytes, size_t length)
{
    (void)name, (void)length;
    Boundary boundary = {0};
    Error error;
    Rule *rule = boundary_parse_with_rule(bytes, &boundary, &error);
    if (!rule)
        return refused(&error);
    REQUIRE(boundary_check(&boundary, &error));
    require_read_back(rule_text(rule), rule, &boundary);
    require_read_back(rule_display_text(rule), rule, &boundary);
    if (rule_as_3x3(rule))
        require_read_back(rule3x3_text_survival_first(rule_as_3x3(rule)).text, rule, &boundary);
    rule_release(rule);
    return true;
}

static bool try_as_key(const char *text)
{
    Key key, again;
    Error error;
    if (!key_parse(text, &key, &error))
        return refused(&error);
    REQUIRE(key_parse(key_text(key).text, &again, &error) && again == key);
    return true;
}

static bool try_as_command(const char *text)
{
    Request request;
    Error error;
    if (!request_parse(text, &request, &error) || !request_expand_set(&request, &error))
        return refused(&error);
    if (!request.name)
        return true;
    const Command *command = command_find(request.name);
    REQUIRE(command && command->name == request.name && command->run);
    REQUIRE(!request.argument[0] || command->arguments[0]);
    return true;
}

static void try_completing(const char *line)
{
    Completions completions = {.line = line};
    complete_command_line(&completions);
    REQUIRE(completions.start <= strlen(line));
    for (size_t i = 0; i < completions.count; i++)
        require_printable(completions.words[i], "");
    completions_free(&completions);
}

bool fuzz_command(const char *name, const char *bytes, size_t length)
{
    (void)name, (void)length;
    /* Completion lists folders, so it is kept to those below this one. */
    if (!strpbrk(bytes, "/~"))
        try_completing(bytes);
    const bool is_key = try_as_key(bytes), is_command = try_as_command(bytes);
    return is_key || is_command;
}
