/* Puts the whole picture together. */
#include "editor.h"

#include "tlife/view/panel.h"
#include "tlife/view/scene.h"

#include <stdio.h>

/* Most commands take less, and their effect then shows in the same picture as the key's. */
#define GLANCE (8 * MILLISECOND)

enum { GRAPH_ROWS = 6, LEAST_BOARD_ROWS = 3 };

Layout screen_layout(const App *app)
{
    const int status = app->height >= 2, message = app->height >= 4, hints = app->height >= 7;
    const int above = app->height - status - message - hints;
    const int graph = app->look.graph ? CLAMP(above - LEAST_BOARD_ROWS, 0, GRAPH_ROWS) : 0;
    Area rest = {0, 0, app->width, app->height};
    Layout layout;
    layout.board = panel_take_rows(&rest, above - graph);
    layout.graph = panel_take_rows(&rest, graph);
    layout.status = panel_take_rows(&rest, status);
    layout.message = panel_take_rows(&rest, message);
    layout.hints = rest;
    /* Prompts and messages must show somewhere, so without a line of their own they cover one. */
    if (!message)
        layout.message = (Area){0, app->height - 1, app->width, 0};
    return layout;
}

Area screen_dialog_area(const App *app)
{
    const Layout layout = screen_layout(app);
    Area board = layout.board;
    return panel_take_rows(&board, status_draw(app, NULL, layout.status) - board.y);
}

Style screen_style(const App *app, const Canvas *canvas, Role role)
{
    return theme_style(app->look.theme, canvas->display, role);
}

static void draw_board(App *app, Canvas *canvas)
{
    const Scene scene = {
        .viewport = &app->viewport,
        .cells = &app->snapshot.cells,
        .rule = snapshot_next_rule(&app->snapshot),
        .theme = app->look.theme,
        .colouring = &app->look.colouring,
        .has_cursor = !app->mode || !app->mode->type->hides_cursor,
        .cursor = app->cursor,
        .selection = is_floating(app) ? app->floating.vacated : app->selection,
        .floating = floating_preview(app),
        .grid = app->look.grid,
        .sharp = app->look.sharp,
        .neighbours = app->look.neighbours,
    };
    scene_draw(canvas, &scene);
}

static void describe_task(const App *app, const Task *task, Buffer *text)
{
    const uint64_t goal = task->goal, outset = task->outset;
    buffer_add_text(text, task->activity ? task->activity : "Working");
    if (goal > outset && app->snapshot.generation >= outset)
        buffer_printf(text, " to generation %s: %.1f%%", number_grouped(goal).text,
                      100.0 * (double)(app->snapshot.generation - outset) /
                          (double)(goal - outset));
    buffer_add_text(text, task->activity && tasks_slow(app) ? "... Esc cancels." : "...");
}

static void describe_empty_board(const App *app, Buffer *text)
{
    if (app->snapshot.generation > 0)
        buffer_printf(text, "Nothing is alive. %s goes back a generation, %s to the start.",
                      board_key(app, "back").text, board_key(app, "revert").text);
    else
        buffer_printf(text,
                      "To begin: arrows move, %s draws, %s plays. Or: %s patterns, %s random.",
                      board_key(app, "toggle").text, board_key(app, "play-pause").text,
                      board_key(app, "open").text, board_key(app, "random").text);
}

/* What the message line says when there is no message. */
static void describe_state(const App *app, Buffer *text)
{
    if (is_floating(app))
        buffer_printf(text, "%s %sx%s (mode: %s). Move it with the cursor.",
                      rect_is_empty(app->floating.vacated) ? "Pasting" : "Moving",
                      number_text(rect_width(app->floating.clip.area)).text,
                      number_text(rect_height(app->floating.clip.area)).text,
                      paste_mode_name(app->floating.mode));
    else if (!rect_is_empty(app->selection))
        buffer_printf(text, "Selected %sx%s%s", number_text(rect_width(app->selection)).text,
                      number_text(rect_height(app->selection)).text,
                      app->is_selecting ? ": move the cursor, or drag with the mouse." : ".");
    else if (app->pen_is_down)
        buffer_printf(text, "The pen is down: moving draws. %s lifts it.",
                      board_key(app, "pen").text);
    else if (party_has_state_to_describe(app))
        party_describe_state(app, text);
    else if (app->snapshot.population == 0 && !app->snapshot.playing && app->runner)
        describe_empty_board(app, text);
    else if (app->viewport.scale > SCALE_MICRO && (app->look.neighbours || app->look.sharp))
        buffer_printf(text, "This far out, %s. %s zooms in.",
                      app->look.neighbours ? "neighbours are not shown" : "sharp hides nothing",
                      board_key(app, "zoom-in").text);
}

/* Returns the rows that it took. */
static int draw_message_line(const App *app, Canvas *canvas, Area line)
{
    Buffer text = {0};
    int rows = 0;
    if (tasks_noticeable(app))
        describe_task(app, tasks_noticeable(app), &text);
    else if (visiting_is_saving(app))
        party_describe_save(app, &text);
    else if (app->digits[0])
        buffer_printf(&text, "%s  (now a key to repeat, or / to go on with a rule)", app->digits);
    else if ((rows = message_draw(app, canvas, line)) == 0 && line.height > 0 && !app->mode)
        describe_state(app, &text);

    if (text.length > 0)
        rows = message_draw_text(app, canvas, line, ROLE_TEXT, buffer_text(&text));
    else if (rows == 0 && app->look.neighbours && line.height > 0)
        scene_draw_legend(canvas, (Area){line.x + 1, line.y, line.width - 1, 1}, app->look.theme);
    buffer_free(&text);
    return rows;
}

static void draw_modes(App *app, Mode *mode, Canvas *canvas)
{
    if (!mode)
        return;
    draw_modes(app, mode->below, canvas);
    /* Only the top one can be typed in or clicked. */
    app->hotspots.count = 0;
    canvas->has_caret = false;
    if (mode->type->hints)
        hints_draw(app, canvas, screen_layout(app).hints, mode->type->hints);
    mode->type->draw(app, mode, canvas);
}

void app_draw(App *app, Canvas *canvas)
{
    if (app->expects_snapshot)
        app_settle(app, GLANCE);
    const Layout layout = screen_layout(app);
    canvas_clear(canvas, screen_style(app, canvas, ROLE_TEXT));
    app->hotspots.count = 0;
    draw_board(app, canvas);
    graph_draw(canvas, layout.graph, app->look.theme, &app->graph);

    /* A long message pushes the status line up, over the board, rather than hide it. */
    const int rows = app->mode && app->mode->type->message_rows
                         ? app->mode->type->message_rows(app, app->mode)
                         : draw_message_line(app, canvas, layout.message);
    Area status = layout.status;
    status.y -= MAX(rows - layout.message.height, 0);
    const int status_top = status_draw(app, canvas, status);
    Area board = layout.board;
    chat_draw_news(app, canvas, panel_take_rows(&board, status_top - board.y));

    if (!app->mode)
        hints_draw(app, canvas, layout.hints, hints_for_board(app));
    draw_modes(app, app->mode, canvas);
}
