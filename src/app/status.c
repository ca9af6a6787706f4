/* The status line. */
#include "editor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { GAP = 2, MOST_FIELDS = 20 };

/* When the line is too short the least needed go first, and what is essential wraps. */
typedef enum { NEED_ESSENTIAL, NEED_HIGH, NEED_MEDIUM, NEED_LOW, NEED_SPARE } Need;

typedef struct {
    char text[200];
    Role role;
    Need need;
} Field;

typedef struct {
    Field fields[MOST_FIELDS];
    size_t count;
} Status;

PRINTF_LIKE(4) static void add(Status *status, Need need, Role role, const char *format, ...)
{
    Field *field = &status->fields[status->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
    field->role = role;
    field->need = need;
}

static void add_rule(Status *status, const Rule *rule)
{
    if (rule_short_text(rule))
        add(status, NEED_ESSENTIAL, ROLE_STATUS, "%s %s", rule_short_text(rule),
            rule_display_text(rule));
    else
        add(status, NEED_ESSENTIAL, ROLE_STATUS, "%s", rule_display_text(rule));
}

static void add_ink(Status *status, const Rule *rule, uint8_t ink)
{
    const char *name = rule_state_style(rule, ink).name;
    add(status, NEED_MEDIUM, ROLE_STATUS, "ink %d%s%s", ink, name ? " " : "", name ? name : "");
}

static void add_boundary(Status *status, const Boundary *boundary)
{
    const char *kind = boundary_kind_name(boundary->kind);
    if (boundary->kind == BOUNDARY_PLANE)
        add(status, NEED_ESSENTIAL, ROLE_STATUS, "%s", kind);
    else if (boundary_is_plain(boundary))
        add(status, NEED_ESSENTIAL, ROLE_STATUS, "%s %" PRId64 "x%" PRId64, kind, boundary->width,
            boundary->height);
    else
        add(status, NEED_ESSENTIAL, ROLE_STATUS, "%s %s", kind, boundary_suffix(boundary).text);
}

static void add_party(Status *status, const App *app)
{
    Buffer text = {0};
    party_status(app, &text);
    if (text.length > 0)
        add(status, NEED_HIGH, ROLE_STATUS_STRONG, "%s", text.bytes);
    buffer_free(&text);
}

static void gather(const App *app, Status *status)
{
    const Snapshot *snapshot = &app->snapshot;
    add(status, NEED_HIGH, snapshot->playing ? ROLE_STATUS_PLAYING : ROLE_STATUS_PAUSED, "%s",
        snapshot->playing ? " Playing " : " Paused  ");
    add(status, NEED_ESSENTIAL, ROLE_STATUS_STRONG, "Gen %s",
        number_text(snapshot->generation).text);
    add(status, NEED_ESSENTIAL, ROLE_STATUS_STRONG, "Pop %s",
        number_text(snapshot->population).text);
    if (snapshot->period == 1)
        add(status, NEED_HIGH, ROLE_STATUS_STRONG, "Still");
    else if (snapshot->period)
        add(status, NEED_HIGH, ROLE_STATUS_STRONG, "Period %" PRIu64, snapshot->period);
    add_rule(status, snapshot->rule);
    add_boundary(status, &snapshot->boundary);
    add_party(status, app);
    add(status, party_is_guest(app) ? NEED_MEDIUM : NEED_HIGH, ROLE_STATUS, "%s",
        pace_text(app->pace).text);
    add(status, app->party ? NEED_LOW : NEED_HIGH, ROLE_STATUS, "%s",
        engine_kind_name(snapshot->engine));
    if (app->viewport.scale != SCALE_DEFAULT || app->look.keep_fitting)
        add(status, app->viewport.scale > SCALE_MICRO ? NEED_HIGH : NEED_MEDIUM, ROLE_STATUS,
            "%s%s", scale_text(app->viewport.scale).text, app->look.keep_fitting ? " fit" : "");
    if (rule_states(snapshot->rule) > 2)
        add_ink(status, snapshot->rule, app->ink);
    if (rain_is_on(app->rain))
        add(status, NEED_MEDIUM, ROLE_STATUS, "rain %" PRIu64, app->rain.count);
    const char *sound = sound_status_word(app);
    if (sound)
        add(status, NEED_MEDIUM, ROLE_STATUS, "%s", sound);
    add(status, NEED_LOW, ROLE_STATUS, "(%" PRId64 ",%" PRId64 ")", app->cursor.x, app->cursor.y);
    const char *name =
        origin_of(app)->path.text[0] ? path_basename(origin_of(app)->path.text) : snapshot->name;
    if (name[0])
        add(status, NEED_SPARE, ROLE_STATUS, "%.60s", name);
    if (snapshot->unsaved)
        add(status, NEED_MEDIUM, ROLE_STATUS, "%s", name[0] ? "edited" : "unsaved");
}

/* Draws the fields from row `line.y` down, or with no canvas only counts the rows. */
static int lay_out(const App *app, Canvas *canvas, Area line, const Status *status, Need need)
{
    int x = 0, row = 0;
    for (size_t i = 0; i < status->count; i++) {
        const Field *field = &status->fields[i];
        if (field->need > need)
            continue;
        if (x > 0 && x + canvas_text_width(field->text) > line.width) {
            x = 0;
            row++;
        }
        const bool is_padded = field->text[0] == ' ';
        x += x == 0 && !is_padded;
        if (canvas)
            canvas_text(canvas, line.x + x, line.y + row, line.width - x,
                        screen_style(app, canvas, field->role), field->text);
        x += canvas_text_width(field->text) + GAP - is_padded;
    }
    return row + 1;
}

int status_draw(const App *app, Canvas *canvas, Area line)
{
    if (line.height == 0 || line.y < 0)
        return line.y;
    Status status = {.count = 0};
    gather(app, &status);
    /* A second row is worth it while the board can spare one. */
    const int spare_rows = line.y >= 12 ? 2 : 1;
    Need need = NEED_SPARE;
    while (need > NEED_ESSENTIAL &&
           lay_out(app, NULL, line, &status, need) > (need == NEED_HIGH ? spare_rows : 1))
        need--;
    const int rows = MIN(lay_out(app, NULL, line, &status, need), line.y + 1);
    const Area area = {line.x, line.y + 1 - rows, line.width, rows};
    if (canvas) {
        canvas_fill(canvas, area, ' ', screen_style(app, canvas, ROLE_STATUS));
        lay_out(app, canvas, area, &status, need);
    }
    return area.y;
}
