/* Collects the fields of the status line, and draws as many of them as fit. */
#include "status_line.h"

#include "game_text.h"

#include "tlife/board/files.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { GAP = 2, MOST_FIELDS = 20, LEAST_ROWS_ABOVE_TO_WRAP = 12 };

/* When the line is too short, the lowest priorities are left out. Essential fields wrap instead. */
typedef enum {
    PRIORITY_ESSENTIAL,
    PRIORITY_HIGH,
    PRIORITY_MEDIUM,
    PRIORITY_LOW,
    PRIORITY_LOWEST,
} Priority;

typedef struct {
    char text[200];
    Role role;
    Priority priority;
} StatusField;

typedef struct {
    StatusField fields[MOST_FIELDS];
    size_t count;
    /* The lowest priority that is shown. */
    Priority cutoff;
} StatusLine;

PRINTF_LIKE(4)
static void add(StatusLine *status, Priority priority, Role role, const char *format, ...)
{
    StatusField *field = &status->fields[status->count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
    field->role = role;
    field->priority = priority;
}

static void add_counters(StatusLine *status, const Snapshot *snapshot)
{
    add(status, PRIORITY_HIGH, snapshot->playing ? ROLE_STATUS_PLAYING : ROLE_STATUS_PAUSED, "%s",
        snapshot->playing ? " Playing " : " Paused  ");
    add(status, PRIORITY_ESSENTIAL, ROLE_STATUS_STRONG, "Gen %s",
        number_text(snapshot->generation).text);
    add(status, PRIORITY_ESSENTIAL, ROLE_STATUS_STRONG, "Pop %s",
        number_text(snapshot->population).text);
    if (snapshot->period == 1)
        add(status, PRIORITY_HIGH, ROLE_STATUS_STRONG, "Still");
    else if (snapshot->period)
        add(status, PRIORITY_HIGH, ROLE_STATUS_STRONG, "Period %" PRIu64, snapshot->period);
}

static void add_rule(StatusLine *status, const Rule *rule)
{
    if (rule_short_text(rule))
        add(status, PRIORITY_ESSENTIAL, ROLE_STATUS, "%s %s", rule_short_text(rule),
            rule_display_text(rule));
    else
        add(status, PRIORITY_ESSENTIAL, ROLE_STATUS, "%s", rule_display_text(rule));
}

static void add_boundary(StatusLine *status, const Boundary *boundary)
{
    const char *kind = boundary_kind_name(boundary->kind);
    if (boundary->kind == BOUNDARY_PLANE)
        add(status, PRIORITY_ESSENTIAL, ROLE_STATUS, "%s", kind);
    else if (boundary_is_plain(boundary))
        add(status, PRIORITY_ESSENTIAL, ROLE_STATUS, "%s %" PRId64 "x%" PRId64, kind,
            boundary->width, boundary->height);
    else
        add(status, PRIORITY_ESSENTIAL, ROLE_STATUS, "%s %s", kind, boundary_suffix(boundary).text);
}

/* In a hosted game the pace and the engine matter less, so they make room for the game's field. */
static void add_game_and_speed(StatusLine *status, const Board *board)
{
    Buffer game = {0};
    game_text_status(board, &game);
    if (game.length > 0)
        add(status, PRIORITY_HIGH, ROLE_STATUS_STRONG, "%s", game.bytes);
    buffer_free(&game);
    add(status, board_permits(board, PERMISSION_CONTROL) ? PRIORITY_HIGH : PRIORITY_MEDIUM,
        ROLE_STATUS, "%s", pace_text(board_pace(board)).text);
    add(status, board_game(board) ? PRIORITY_LOW : PRIORITY_HIGH, ROLE_STATUS, "%s",
        engine_kind_name(board_snapshot(board)->engine));
}

/* Adds the settings that are shown only while they differ from the usual. */
static void add_unusual_settings(StatusLine *status, const Editor *editor)
{
    const Board *board = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(board);
    const int scale = board_viewport(board)->scale;
    if (scale != SCALE_DEFAULT || board_keeps_fitting(board))
        add(status, scale > SCALE_MICRO ? PRIORITY_HIGH : PRIORITY_MEDIUM, ROLE_STATUS, "%s%s",
            scale_text(scale).text, board_keeps_fitting(board) ? " fit" : "");
    if (rule_states(snapshot->rule) > 2) {
        const char *name = rule_state_style(snapshot->rule, board_draw_state(board)).name;
        add(status, PRIORITY_MEDIUM, ROLE_STATUS, "ink %d%s%s", board_draw_state(board),
            name ? " " : "", name ? name : "");
    }
    if (rain_is_on(snapshot->rain))
        add(status, PRIORITY_MEDIUM, ROLE_STATUS, "rain %" PRIu64, snapshot->rain.count);

    const AudioStatus audio = editor_audio_status(editor);
    const bool has_music = audio.state == SONG_PLAYING;
    if (has_music || audio.has_notes)
        add(status, PRIORITY_MEDIUM, ROLE_STATUS, "%s",
            audio.is_muted ? "muted" : (has_music ? "music" : "sound"));
}

static void add_file(StatusLine *status, const Board *board)
{
    const char *path = board_source_file(board)->path.text;
    const char *name = path[0] ? path_basename(path) : board_snapshot(board)->name;
    if (name[0])
        add(status, PRIORITY_LOWEST, ROLE_STATUS, "%.60s", name);
    if (board_snapshot(board)->unsaved)
        add(status, PRIORITY_MEDIUM, ROLE_STATUS, "%s", name[0] ? "edited" : "unsaved");
}

/* Draws the fields from the top of `area` down, and returns the rows. A NULL `screen` measures. */
static int place_fields(const Screen *screen, const StatusLine *status, Area area)
{
    int x = 0, row = 0;
    for (size_t i = 0; i < status->count; i++) {
        const StatusField *field = &status->fields[i];
        const int width = canvas_text_width(field->text);
        if (field->priority > status->cutoff)
            continue;
        if (x > 0 && x + width > area.width) {
            x = 0;
            row++;
        }
        /* The Playing and Paused fields have a space on each side, in their own colour. */
        const bool is_padded = field->text[0] == ' ';
        x += x == 0 && !is_padded;
        if (screen)
            canvas_text(screen->canvas, area.x + x, area.y + row, area.width - x,
                        screen_style(screen, field->role), field->text);
        x += width + GAP - is_padded;
    }
    return row + 1;
}

/* Fills in `status`, and returns the area that it takes, which ends with `line`. */
static Area compose(StatusLine *status, const Editor *editor, Area line)
{
    if (line.height == 0 || line.y < 0)
        return (Area){line.x, line.y, line.width, 0};
    const Board *board = editor_board(editor);
    const Snapshot *snapshot = board_snapshot(board);
    status->count = 0;
    add_counters(status, snapshot);
    add_rule(status, snapshot->rule);
    add_boundary(status, &snapshot->boundary);
    add_game_and_speed(status, board);
    add_unusual_settings(status, editor);
    add(status, PRIORITY_LOW, ROLE_STATUS, "(%" PRId64 ",%" PRId64 ")", board_cursor(board).x,
        board_cursor(board).y);
    add_file(status, board);

    /* The high priorities are worth a second row, if the board can spare one. */
    const int rows_for_high = line.y >= LEAST_ROWS_ABOVE_TO_WRAP ? 2 : 1;
    status->cutoff = PRIORITY_LOWEST;
    while (status->cutoff > PRIORITY_ESSENTIAL &&
           place_fields(NULL, status, line) > (status->cutoff == PRIORITY_HIGH ? rows_for_high : 1))
        status->cutoff--;
    const int needed = place_fields(NULL, status, line), rows = MIN(needed, line.y + 1);
    return (Area){line.x, line.y + 1 - rows, line.width, rows};
}

int status_line_top(const Editor *editor, Area line)
{
    StatusLine status;
    return compose(&status, editor, line).y;
}

int status_line_draw(const Screen *screen, Area line)
{
    StatusLine status;
    const Area area = compose(&status, screen->editor, line);
    if (area.height > 0) {
        canvas_fill(screen->canvas, area, ' ', screen_style(screen, ROLE_STATUS));
        place_fields(screen, &status, area);
    }
    return area.y;
}
