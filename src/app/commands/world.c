/* Commands that change the universe itself: its rule, its shape and its engine. */
#include "commands.h"

#include "../dialogs/dialogs.h"

#include <inttypes.h>
#include <stdio.h>

/* Leaving the plane for the first time, the grid grows to hold the cells, up to this side. */
enum { LARGEST_GUESSED_SIDE = 8192, GUESSED_MARGIN = 8 };

typedef struct {
    Task task;
    Rule *rule;
    Boundary boundary;
    bool force;
    Handler *asked_by;
    /* If cells would be cut off, nothing is done, and this line does it once that is agreed. */
    Population lost;
    /* The cells in states that the new rule lacks. */
    Population dropped;
    char forced_line[COMMAND_LINE_SIZE];
} Reshape;

static bool reshape(Task *task, World *world, Error *error)
{
    Reshape *change = (Reshape *)task;
    const Pattern *cells = world_cells(world, error);
    if (!cells)
        return false;
    Pattern *outside = pattern_outside(cells, boundary_rect(&change->boundary));
    if (!outside)
        return error_no_memory(error);
    const Population inside = pattern_population(cells) - pattern_population(outside);
    change->lost = change->force ? 0 : pattern_population(outside);
    pattern_release(outside);
    if (change->lost) {
        world_pause(world);
        return true;
    }
    if (!world_set_rule_and_boundary(world, change->rule, &change->boundary, error))
        return false;
    change->dropped = inside - engine_population(universe_engine(world_universe(world)));
    return true;
}

static const char *describe_boundary(BoundaryKind kind)
{
    if (kind == BOUNDARY_PLANE)
        return "The plane: there are no edges.";
    if (kind == BOUNDARY_DEAD)
        return "Dead edges: nothing lives beyond the grid.";
    return kind == BOUNDARY_TORUS
               ? "A torus: what leaves at one edge comes back at the opposite one."
               : "The edges are joined with a twist.";
}

static void reshaped(App *app, Task *task)
{
    const Reshape *change = (Reshape *)task;
    const NamedRule *known = rule_lookup(change->rule);
    if (change->lost) {
        question_ask(app, (Answers){change->forced_line, NULL}, "%s %s would be cut off. Go ahead?",
                     number_grouped(change->lost).text, change->lost == 1 ? "cell" : "cells");
    } else if (change->asked_by == cmd_rule) {
        message_say(app, "The rule is now %s%s%s.", rule_display_text(change->rule),
                    known ? ", " : "", known ? known->name : "");
        if (change->dropped)
            message_warn(app, "The new rule has no state for %s of the cells. %s brings them back.",
                         number_grouped(change->dropped).text, board_key(app, "undo").text);
    } else {
        if (change->asked_by == cmd_size)
            message_say(app, "The grid is now %" PRId64 "x%" PRId64 ".", change->boundary.width,
                        change->boundary.height);
        else
            message_say(app, "%s", describe_boundary(change->boundary.kind));
        viewport_reveal(&app->viewport, app->cursor);
    }
}

static void release_reshape(Task *task)
{
    rule_release(((Reshape *)task)->rule);
}

static bool submit_reshape(App *app, const Call *call, const Rule *rule, Boundary boundary,
                           Error *error)
{
    if (!boundary_check(&boundary, error))
        return false;
    Reshape change = {
        {.work = reshape, .done = reshaped, .release = release_reshape, .holds_input = true},
        rule_retain(rule),
        boundary,
        call->force,
        .asked_by = call->command->run};
    snprintf(change.forced_line, sizeof change.forced_line, "%s! %s", call->command->name,
             call->text);
    return task_submit(app, &change.task, sizeof change, error);
}

bool cmd_rule(App *app, const Call *call, Error *error)
{
    if (!call->text[0])
        return rule_editor_open(app, "", error);
    Boundary boundary = app->snapshot.boundary;
    Rule *rule = boundary_parse_with_rule(call->text, &boundary, error);
    const bool submitted = rule && submit_reshape(app, call, rule, boundary, error);
    rule_release(rule);
    return submitted;
}

static int64_t side_holding(int64_t side, int64_t low, int64_t high)
{
    const int128 needed = 2 * ((int128)MAX(-low, high) + GUESSED_MARGIN);
    return needed <= LARGEST_GUESSED_SIDE ? MAX(side, (int64_t)needed) : side;
}

/* The size that the grid has, or had, or else one that fills the window. */
static Boundary usual_grid(const App *app, BoundaryKind kind)
{
    Boundary grid = {kind, app->last_grid.width, .height = app->last_grid.height};
    if (grid.width == 0) {
        const Rect box = app->snapshot.box;
        app_board_capacity(app, &grid.width, &grid.height);
        if (!rect_contains(boundary_rect(&grid), box)) {
            grid.width = side_holding(grid.width, box.left, box.right);
            grid.height = side_holding(grid.height, box.top, box.bottom);
        }
    }
    return grid;
}

bool cmd_boundary(App *app, const Call *call, Error *error)
{
    const BoundaryKind now = app->snapshot.boundary.kind;
    BoundaryKind kind = now == BOUNDARY_PLANE  ? BOUNDARY_DEAD
                        : now == BOUNDARY_DEAD ? BOUNDARY_TORUS
                                               : BOUNDARY_PLANE;
    if (call->text[0] && !boundary_parse_kind(call->text, &kind, error))
        return false;
    return submit_reshape(app, call, app->snapshot.rule,
                          kind == BOUNDARY_PLANE ? (Boundary){0} : usual_grid(app, kind), error);
}

bool cmd_size(App *app, const Call *call, Error *error)
{
    Boundary grid = app->snapshot.boundary;
    if (!call->text[0]) {
        char size[48];
        grid = usual_grid(app, BOUNDARY_DEAD);
        snprintf(size, sizeof size, "%" PRId64 "x%" PRId64, grid.width, grid.height);
        return prompt_open(app,
                           &(Prompt){.command = call->command,
                                     .label = "Size",
                                     .fallback = size,
                                     .note = "The width and the height, such as 200x100."},
                           error);
    }
    grid.kind = grid.kind == BOUNDARY_PLANE ? BOUNDARY_DEAD : grid.kind;
    return boundary_parse_size(call->text, &grid.width, &grid.height, error) &&
           submit_reshape(app, call, app->snapshot.rule, grid, error);
}

static bool clear(Task *task, World *world, Error *error)
{
    (void)task;
    return world_restart(world, pattern_empty(), "clear", error);
}

static void cleared(App *app, Task *task)
{
    (void)task;
    colouring_reset(&app->look.colouring, app->look.colouring.kind);
    app->is_scattered = false;
}

bool cmd_clear(App *app, const Call *call, Error *error)
{
    if (tasks_slow(app) && !cmd_stop(app, call, error))
        return false;
    return task_submit(app, &(Task){.work = clear, .done = cleared}, sizeof(Task), error);
}

typedef struct {
    Task task;
    EngineKind engine;
    uint64_t megabytes;
} Tuning;

static bool set_engine(Task *task, World *world, Error *error)
{
    return world_set_engine(world, ((Tuning *)task)->engine, error);
}

static void engine_set(App *app, Task *task)
{
    const EngineKind wanted = ((Tuning *)task)->engine;
    if (wanted != ENGINE_AUTO && wanted != app->snapshot.engine)
        message_warn(app, "The %s engine cannot run this universe, so for now %s does.",
                     engine_kind_name(wanted), engine_kind_name(app->snapshot.engine));
}

bool cmd_engine(App *app, const Call *call, Error *error)
{
    Tuning tuning = {.task = {.work = set_engine, .done = engine_set}};
    return engine_parse_kind(call->text, &tuning.engine, error) &&
           task_submit(app, &tuning.task, sizeof tuning, error);
}

static bool set_history(Task *task, World *world, Error *error)
{
    (void)error;
    world_set_history_budget(world, ((Tuning *)task)->megabytes << 20);
    return true;
}

bool cmd_history(App *app, const Call *call, Error *error)
{
    Tuning tuning = {.task = {.work = set_history}};
    return number_parse_count(call->text, UINT32_MAX, &tuning.megabytes, error) &&
           task_submit(app, &tuning.task, sizeof tuning, error);
}
