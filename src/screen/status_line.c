/* Collects the fields of the status line, and draws as many of them as fit in its one row. */
#include "status_line.h"

#include "game_text.h"

#include "tlife/board/hosted_game.h"
#include "tlife/board/navigation.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { GAP = 2, MOST_FIELDS = 24 };
/* A rule that is too long for the line keeps at least this many columns. */
enum { LEAST_RULE_WIDTH = 16 };
/* When even the essential fields do not fit, a counter from here up is written as "1.2e18". */
#define LEAST_ABBREVIATED 10000000

/* When the line is too short, fields are left out from the last of these upwards. */
typedef enum {
    PRIORITY_ESSENTIAL,
    PRIORITY_PLAYING,
    PRIORITY_GAME,
    PRIORITY_PERIOD,
    PRIORITY_EDGES,
    PRIORITY_SPEED,
    PRIORITY_ASKED_FOR,
    PRIORITY_NO_EDGES,
    PRIORITY_RULE_NAME,
    PRIORITY_SIZE,
    PRIORITY_SHORT_RULE,
    PRIORITY_DETAIL,
} Priority;

typedef struct {
    char text[200];
    Role role;
    Priority priority;
    /* The command line that a click runs, or NULL. */
    const char *command;
    /* Whether it forms one phrase with the next field, so that a single space follows it. */
    bool leads_on;
    /* The columns that it gets, which may be fewer than its text needs. */
    int width;
} StatusField;

typedef struct {
    StatusField fields[MOST_FIELDS];
    size_t count;
    StatusField *rule;
} StatusLine;

PRINTF_LIKE(4)
static StatusField *add(StatusLine *status, Priority priority, const char *command,
                        const char *format, ...)
{
    StatusField *field = &status->fields[status->count++];
    *field = (StatusField){.role = ROLE_STATUS, .priority = priority, .command = command};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
    field->width = canvas_text_width(field->text);
    return field;
}

static void add_counter(StatusLine *status, const char *label, uint128 value, bool abbreviates)
{
    const NumberText number =
        abbreviates && value >= LEAST_ABBREVIATED ? number_abbreviated(value) : number_text(value);
    add(status, PRIORITY_ESSENTIAL, NULL, "%s %s", label, number.text)->role = ROLE_STATUS_STRONG;
}

static void add_counters(StatusLine *status, const Snapshot *snapshot, bool abbreviates)
{
    StatusField *playing =
        add(status, PRIORITY_PLAYING, "play-pause", snapshot->playing ? " Playing " : " Paused  ");
    playing->role = snapshot->playing ? ROLE_STATUS_PLAYING : ROLE_STATUS_PAUSED;
    playing->leads_on = true;
    add_counter(status, "Gen", snapshot->generation, abbreviates);
    add_counter(status, "Pop", snapshot->population, abbreviates);
    if (snapshot->period == 1)
        add(status, PRIORITY_PERIOD, NULL, "Still")->role = ROLE_STATUS_STRONG;
    else if (snapshot->period)
        add(status, PRIORITY_PERIOD, NULL, "Period %" PRIu64, snapshot->period)->role =
            ROLE_STATUS_STRONG;
}

static void add_rule(StatusLine *status, const Rule *rule)
{
    const NamedRule *known = rule_lookup(rule);
    if (known)
        add(status, PRIORITY_RULE_NAME, "rule", "%s", known->name)->leads_on = true;
    if (rule_short_text(rule))
        add(status, PRIORITY_SHORT_RULE, "rule", "%s", rule_short_text(rule))->leads_on = true;
    status->rule = add(status, PRIORITY_ESSENTIAL, "rule", "%s", rule_display_text(rule));
}

const char *boundary_description(BoundaryKind kind)
{
    static const char *const descriptions[] = {
        [BOUNDARY_PLANE] = "infinite plane", [BOUNDARY_DEAD] = "dead edges",
        [BOUNDARY_TORUS] = "wrapped edges",  [BOUNDARY_KLEIN] = "Klein bottle",
        [BOUNDARY_CROSS] = "cross-surface",  [BOUNDARY_SPHERE] = "sphere"};
    return descriptions[kind];
}

static void add_boundary(StatusLine *status, const Boundary *boundary)
{
    /* Only Golly's suffix can say how the edges of the unusual shapes are joined. */
    if (!boundary_is_plain(boundary))
        add(status, PRIORITY_SIZE, "size", "%s,", boundary_suffix(boundary).text)->leads_on = true;
    else if (boundary->kind != BOUNDARY_PLANE)
        add(status, PRIORITY_SIZE, "size", "%" PRId64 "x%" PRId64 ",", boundary->width,
            boundary->height)
            ->leads_on = true;
    add(status, boundary->kind == BOUNDARY_PLANE ? PRIORITY_NO_EDGES : PRIORITY_EDGES, "boundary",
        "%s", boundary_description(boundary->kind));
}

static void add_speed(StatusLine *status, const Board *board)
{
    const uint64_t stride = board_stride(board);
    if (stride > 1)
        add(status, PRIORITY_PERIOD, NULL, "stride %" PRIu64, stride);
    add(status, PRIORITY_SPEED, "speed", "%s",
        pace_text(board_pace(board), stride > 1 ? "strides" : "gen").text);
}

static void add_game(StatusLine *status, const Board *board)
{
    Buffer game = {0};
    game_text_status(board, &game);
    if (game.length > 0)
        add(status, PRIORITY_GAME, "who", "%s", game.bytes)->role = ROLE_STATUS_STRONG;
    buffer_free(&game);
}

/* Adds the settings that are shown only while they differ from the usual. */
static void add_unusual_settings(StatusLine *status, const Editor *editor)
{
    const Board *board = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(board);
    const int scale = board_viewport(board)->scale;
    if (editor_settings(editor)->shows_engine)
        add(status, PRIORITY_ASKED_FOR, NULL, "%s", engine_kind_name(snapshot->engine));
    if (scale != SCALE_DEFAULT)
        add(status,
            scale > SCALE_MICRO || viewport_uses_pixels(board_viewport(board)) ? PRIORITY_ASKED_FOR
                                                                               : PRIORITY_DETAIL,
            NULL, "zoom %s", viewport_scale_text(board_viewport(board)).text);
    if (board_keeps_fitting(board))
        add(status, PRIORITY_DETAIL, NULL, "auto-fit");
    if (board_tracking(board).period)
        add(status, PRIORITY_ASKED_FOR, "track off", "tracking");
    if (rule_states(snapshot->rule) > 2) {
        const uint8_t state = board_draw_state(board);
        const char *name = rule_state_style(snapshot->rule, state).name;
        add(status, state > 1 ? PRIORITY_ASKED_FOR : PRIORITY_DETAIL, "ink", "ink %d%s%s", state,
            name ? " " : "", name ? name : "");
    }
    if (snapshot->mirror.kind)
        add(status, PRIORITY_PERIOD, "symmetry off", "symmetry %s", snapshot->mirror.kind->name);
    if (rain_is_on(snapshot->rain))
        add(status, PRIORITY_ASKED_FOR, NULL, "rain %" PRIu64, snapshot->rain.count);

    const AudioStatus audio = editor_audio_status(editor);
    const bool has_music = audio.state == SONG_PLAYING;
    if (has_music || audio.has_notes)
        add(status, PRIORITY_ASKED_FOR, "music", "%s",
            audio.is_muted ? "muted" : (has_music ? "music" : "sound"));
}

static void compose(StatusLine *status, const Editor *editor, bool abbreviates)
{
    const Board *board = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(board);
    status->count = 0;
    add_counters(status, snapshot, abbreviates);
    add_rule(status, snapshot->rule);
    add_boundary(status, &snapshot->boundary);
    add_speed(status, board);
    add_game(status, board);
    add_unusual_settings(status, editor);
}

/*
 * Draws the fields down to the priority `cutoff`, and returns the columns that they take. With a
 * NULL `screen` it only measures.
 */
static int place_fields(const Screen *screen, const StatusLine *status, Priority cutoff, Area line)
{
    int end = 0;
    /* The Playing field has a margin of its own. */
    int gap = cutoff < PRIORITY_PLAYING;
    for (size_t i = 0; i < status->count; i++) {
        const StatusField *field = &status->fields[i];
        if (field->priority > cutoff)
            continue;
        const Area place = {line.x + end + gap, line.y, field->width, 1};
        end += gap + field->width;
        gap = field->leads_on ? 1 : GAP;
        if (!screen)
            continue;
        canvas_text(screen->canvas, place.x, place.y, MIN(place.width, line.width - place.x),
                    screen_style(screen, field->role), field->text);
        if (field->command)
            hotspots_add(screen->hotspots, (Hotspot){place, 0, field->command, 0});
    }
    return end;
}

void status_line_draw(const Screen *screen, Area line)
{
    if (line.height == 0 || line.y < 0)
        return;
    StatusLine status = {.count = 0};
    const Board *board = editor_board(screen->editor);
    canvas_fill(screen->canvas, line, ' ', screen_style(screen, ROLE_STATUS));
    if (board_lacks_first_frame(board)) {
        add_game(&status, board);
        place_fields(screen, &status, PRIORITY_GAME, (Area){line.x + 1, line.y, line.width, 1});
        return;
    }
    compose(&status, screen->editor, false);
    const int spare_in_rule = MAX(status.rule->width - LEAST_RULE_WIDTH, 0);
    if (place_fields(NULL, &status, PRIORITY_ESSENTIAL, line) - spare_in_rule > line.width)
        compose(&status, screen->editor, true);

    /* A rule that cannot be shown whole anyway is cut short, rather than crowd out the rest. */
    const int rule_width = status.rule->width;
    if (place_fields(NULL, &status, PRIORITY_ESSENTIAL, line) > line.width)
        status.rule->width -= spare_in_rule;
    Priority cutoff = PRIORITY_DETAIL;
    while (cutoff > PRIORITY_ESSENTIAL && place_fields(NULL, &status, cutoff, line) > line.width)
        cutoff--;
    const int unused = line.width - place_fields(NULL, &status, cutoff, line);
    status.rule->width = MIN(rule_width, status.rule->width + unused);
    place_fields(screen, &status, cutoff, line);
}
