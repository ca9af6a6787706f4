/* Writes the result of identify() as JSON. The names of the fields are released. */
#include "tlife/identify/identify.h"

#include "tlife/life/json_fields.h"

static void add_text_or_null(Json *json, const char *key, const char *text)
{
    json_add_string(json, key, text[0] ? text : NULL);
}

static void add_behaviour(Json *json, const Identification *identity)
{
    const PatternKind kind = identity->kind;
    if (identity->period)
        json_add_unsigned(json, "period", identity->period);
    if (identity->period && kind != KIND_SETTLES) {
        json_add_signed(json, "dx", identity->shift.x);
        json_add_signed(json, "dy", identity->shift.y);
    }
    if (kind == KIND_SPACESHIP || kind == KIND_PUFFER)
        add_text_or_null(json, "speed", speed_text(identity->shift, identity->period).text);
    if (kind == KIND_PUFFER)
        json_add_bool(json, "rake", identity->is_rake);
    if (kind == KIND_SETTLES || kind == KIND_DIES) {
        json_add_unsigned(json, "lifespan", identity->lifespan);
        json_add_unsigned(json, "final_population", identity->final_population);
    }
}

static void add_census(Json *json, const Identification *identity)
{
    const ObjectCounts *census = &identity->census;
    if (census->count == 0) {
        if (identity->kind == KIND_SETTLES)
            json_add_null(json, "census");
        return;
    }
    json_open_object(json, "census");
    for (size_t i = 0; i < census->count; i++)
        json_add_unsigned(json, census->rows[i].code, census->rows[i].count);
    json_close_object(json);
}

void identification_write_json(const Identification *identity, Json *json)
{
    json_open_object(json, NULL);
    json_add_string(json, "kind", pattern_kind_name(identity->kind));
    add_behaviour(json, identity);
    add_text_or_null(json, "apgcode", identity->apgcode.text);
    add_text_or_null(json, "name", identity->name.name);
    add_text_or_null(json, "title", identity->name.title);
    json_add_unsigned(json, "population", identity->population);
    json_add_unsigned(json, "min_population", identity->least);
    json_add_unsigned(json, "max_population", identity->most);
    json_add_rect(json, "box", identity->box);
    if (identity->kind == KIND_OSCILLATOR)
        json_add_rect(json, "envelope", identity->envelope);
    if (identity->heat >= 0)
        json_add_decimal(json, "heat", identity->heat);
    add_census(json, identity);
    json_add_unsigned(json, "generations", identity->examined);
    json_add_string(json, "rule", rule_text(identity->rule));
    json_add_boundary(json, &identity->boundary);
    json_close_object(json);
}
