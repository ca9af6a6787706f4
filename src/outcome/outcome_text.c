/* Says an outcome in one line: first what becomes of the part, and then what else changes. */
#include "tlife/outcome/outcome.h"

#include <string.h>

/* Objects of more kinds than this are only counted, to keep the line short. */
enum { MOST_KINDS_NAMED = 3 };

static const ChangedObjects *first_of(const Outcome *outcome, ObjectChange change)
{
    for (size_t i = 0; i < outcome->object_count; i++)
        if (outcome->objects[i].change == change)
            return &outcome->objects[i];
    return NULL;
}

/* A name such as "lwss" is spoken letter by letter. */
static bool is_abbreviation(const char *name)
{
    return !strpbrk(name, "aeiouy");
}

/* Adds "block" or "blocks". A name such as "lwss", and an apgcode, have no plural. */
static void add_noun(Buffer *text, const ChangedObjects *objects, bool is_plural)
{
    const char *name = objects->name.name;
    if (!name[0]) {
        buffer_printf(text, "%.24s%s", objects->apgcode.text,
                      strlen(objects->apgcode.text) > 24 ? "..." : "");
        return;
    }
    const size_t length = strlen(name);
    const char last = name[length - 1];
    const bool changes_ending = is_plural && (last == 'f' || last == 'y');
    for (size_t i = 0; i < length - changes_ending; i++)
        buffer_add_char(text, (char)(name[i] == '-' ? ' ' : name[i]));
    if (changes_ending)
        buffer_add_text(text, last == 'f' ? "ves" : "ies");
    else if (is_plural && last >= 'a' && !strchr("sx", last))
        buffer_add_char(text, 's');
}

static void add_counted(Buffer *text, const ChangedObjects *objects)
{
    const char *name = objects->name.name;
    if (objects->count > 1 || !name[0])
        buffer_printf(text, "%s ", number_grouped(objects->count).text);
    else
        buffer_add_text(text, strchr(is_abbreviation(name) ? "fhlmnrsx" : "aeiou", name[0]) ? "an "
                                                                                            : "a ");
    add_noun(text, objects, objects->count > 1);
}

/* Adds "3 gliders", whichever ways they go, or "3 spaceships" if they are not all alike. */
static void add_all_ships(Buffer *text, const Outcome *outcome, ObjectChange change)
{
    ChangedObjects all = *first_of(outcome, change);
    all.count = outcome_count(outcome, change);
    for (size_t i = 0; i < outcome->object_count; i++)
        if (outcome->objects[i].change == change &&
            strcmp(outcome->objects[i].apgcode.text, all.apgcode.text) != 0)
            all.name = (ObjectName){"spaceship", ""};
    add_counted(text, &all);
}

/* Adds a list such as "2 blocks, a boat and a loaf". */
static void add_list(Buffer *text, const Outcome *outcome, ObjectChange change)
{
    size_t kinds = 0;
    for (size_t i = 0; i < outcome->object_count; i++)
        kinds += outcome->objects[i].change == change;
    if (kinds > MOST_KINDS_NAMED) {
        buffer_printf(text, "%s objects", number_grouped(outcome_count(outcome, change)).text);
        return;
    }
    for (size_t i = 0, named = 0; i < outcome->object_count; i++) {
        if (outcome->objects[i].change != change)
            continue;
        if (named++)
            buffer_add_text(text, named < kinds ? ", " : " and ");
        add_counted(text, &outcome->objects[i]);
    }
}

static void begin_clause(Buffer *text)
{
    if (text->length)
        buffer_add_text(text, "; ");
}

static void add_new_ships(Buffer *text, const Outcome *outcome)
{
    const ChangedObjects *ships = first_of(outcome, CHANGE_NEW_SHIP);
    const uint64_t count = outcome_count(outcome, CHANGE_NEW_SHIP);
    if (!ships)
        return;
    begin_clause(text);
    if (count > ships->count) {
        add_all_ships(text, outcome, CHANGE_NEW_SHIP);
        buffer_add_text(text, " leave");
        return;
    }
    add_counted(text, ships);
    buffer_printf(text, " %s %s %s generation %s", count > 1 ? "leave" : "leaves",
                  direction_name(ships->shift), count > 1 ? "from" : "at",
                  number_grouped(ships->generation).text);
}

static void add_new_streams(Buffer *text, const Outcome *outcome)
{
    for (size_t i = 0; i < outcome->object_count; i++) {
        if (outcome->objects[i].change != CHANGE_NEW_STREAM)
            continue;
        begin_clause(text);
        buffer_add_text(text, "a stream of ");
        add_noun(text, &outcome->objects[i], true);
        buffer_printf(text, " leaves %s", direction_name(outcome->objects[i].shift));
    }
}

/* Whether one stream is lost, and one like it is made in another direction. */
static bool turns_stream(const Outcome *outcome)
{
    const ChangedObjects *made = first_of(outcome, CHANGE_NEW_STREAM);
    const ChangedObjects *lost = first_of(outcome, CHANGE_LOST_STREAM);
    const ChangedObjects *own = first_of(outcome, CHANGE_LOST_OWN_STREAM);
    const ChangedObjects *input = lost ? lost : own;
    return made && input && outcome_count(outcome, CHANGE_NEW_STREAM) == 1 &&
           outcome_count(outcome, CHANGE_LOST_STREAM) +
                   outcome_count(outcome, CHANGE_LOST_OWN_STREAM) ==
               1 &&
           strcmp(made->apgcode.text, input->apgcode.text) == 0 &&
           made->interval == input->interval && !point_equal(made->shift, input->shift);
}

static void add_streams_of_survivor(Buffer *text, const Outcome *outcome)
{
    const uint64_t lost = outcome_count(outcome, CHANGE_LOST_STREAM);
    const uint64_t own = outcome_count(outcome, CHANGE_LOST_OWN_STREAM);
    if (outcome_thins_stream(outcome)) {
        buffer_add_text(text, lost + own > 1 ? "thins the streams" : "thins the stream");
        add_new_streams(text, outcome);
        return;
    }
    if (turns_stream(outcome))
        buffer_printf(text, "%s %s", lost ? "turns the stream" : "its stream is turned",
                      direction_name(first_of(outcome, CHANGE_NEW_STREAM)->shift));
    else if (outcome_count(outcome, CHANGE_NEW_STREAM))
        add_new_streams(text, outcome);
    else if (lost && outcome->damages_board)
        buffer_add_text(text, "stops the stream");
    else if (lost && own && outcome_count(outcome, CHANGE_NEW_SHIP))
        buffer_add_text(text, "the streams collide");
    else if (lost && own)
        buffer_printf(text, "the streams vanish%s",
                      outcome->has_escaping_ships ? ", but some spaceships get away" : "");
    else if (lost)
        buffer_add_text(text, lost > 1 ? "eats the streams" : "eats the stream");
    else if (own)
        buffer_add_text(text, "its stream is eaten");
}

static void add_survivor(Buffer *text, const Outcome *outcome)
{
    const ChangedObjects *lost = first_of(outcome, CHANGE_LOST_SHIP);
    add_streams_of_survivor(text, outcome);
    if (outcome->circulates) {
        begin_clause(text);
        const ObjectChange change = lost ? CHANGE_LOST_SHIP : CHANGE_LOST_OWN_SHIP;
        add_all_ships(text, outcome, change);
        buffer_printf(text, " %s round a loop", outcome_count(outcome, change) > 1 ? "go" : "goes");
    }
    add_new_ships(text, outcome);
    if (text->length)
        return;
    if (lost) {
        buffer_add_text(text, outcome->damages_board || outcome->part_is_spaceship ? "destroys "
                                                                                   : "eats ");
        add_all_ships(text, outcome, CHANGE_LOST_SHIP);
    } else {
        buffer_add_text(text, "survives contact");
    }
    buffer_printf(text, " at generation %s", number_grouped(outcome->contact_generation).text);
}

static void add_debris(Buffer *text, const Outcome *outcome)
{
    if (outcome_count(outcome, CHANGE_DEBRIS)) {
        buffer_add_text(text, ", leaving ");
        add_list(text, outcome, CHANGE_DEBRIS);
    } else if (outcome->unclassified_cells) {
        buffer_printf(text, ", leaving %s new cell%s",
                      number_grouped(outcome->unclassified_cells).text,
                      outcome->unclassified_cells > 1 ? "s" : "");
    }
}

static bool makes_nothing(const Outcome *outcome)
{
    return outcome->is_proved && !outcome->unclassified_cells &&
           !outcome_count(outcome, CHANGE_DEBRIS) && !outcome_count(outcome, CHANGE_NEW_SHIP) &&
           !outcome_count(outcome, CHANGE_NEW_STREAM);
}

static void add_destruction_or_reaction(Buffer *text, const Outcome *outcome)
{
    const bool is_destroyed = outcome->verdict == VERDICT_DESTROYED;
    const bool is_eaten = is_destroyed && outcome->part_is_spaceship && makes_nothing(outcome) &&
                          !outcome->damages_board && !outcome_count(outcome, CHANGE_LOST_SHIP);
    buffer_printf(
        text, "%s at generation %s",
        is_eaten       ? "eaten"
        : is_destroyed ? "destroyed"
                       : "reacts",
        number_grouped(is_destroyed ? outcome->destroyed_generation : outcome->contact_generation)
            .text);
    if (is_destroyed && !is_eaten && makes_nothing(outcome))
        buffer_add_text(text, ", leaving nothing");
    add_debris(text, outcome);
    add_new_ships(text, outcome);
    add_new_streams(text, outcome);
}

static bool goes_on_for_ever(const Outcome *outcome)
{
    return outcome->verdict == VERDICT_SURVIVES && outcome->period > 1 &&
           (outcome->circulates || outcome->keeps_reacting ||
            outcome_count(outcome, CHANGE_NEW_STREAM) ||
            outcome_count(outcome, CHANGE_LOST_STREAM) ||
            outcome_count(outcome, CHANGE_LOST_OWN_STREAM));
}

void outcome_describe(const Outcome *outcome, Buffer *text)
{
    Buffer line = {0};
    if (outcome->verdict == VERDICT_NO_CONTACT) {
        buffer_add_text(&line, "no contact");
    } else if (outcome->verdict == VERDICT_SURVIVES) {
        add_survivor(&line, outcome);
        add_debris(&line, outcome);
    } else {
        add_destruction_or_reaction(&line, outcome);
    }
    if (outcome->damages_board)
        buffer_add_text(&line, "; damages the board");
    if (goes_on_for_ever(outcome))
        buffer_printf(&line, "; period %s", number_grouped(outcome->period).text);
    if (!outcome->is_proved)
        buffer_printf(&line, " (not proved beyond generation %s)",
                      number_grouped(outcome->last_generation).text);
    buffer_add_text(text, buffer_text(&line));
    text->failed |= line.failed;
    buffer_free(&line);
}
