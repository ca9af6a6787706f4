/* Commands that add random cells. */
#include "commands.h"

enum { MOST_RANDOM_CELLS = 1000 * 1000 * 1000 };

typedef struct {
    Task task;
    Rect field;
    double density;
    uint64_t count;
} Scatter;

static bool randomise(Task *task, World *world, Error *error)
{
    const Scatter *scatter = (Scatter *)task;
    Pattern *soup =
        random_cells_pattern(scatter->field, scatter->density,
                             world_random_key(world, RANDOM_FOR_FILL), task_cancel(task), error);
    const bool restarted = soup && world_restart(world, soup, "random", error);
    pattern_release(soup);
    return restarted;
}

static bool add_cells(Task *task, World *world, Error *error)
{
    const Scatter *scatter = (Scatter *)task;
    return edit_add_random(world, scatter->field, scatter->count, task_cancel(task), error);
}

static void scattered(App *app, Task *task)
{
    (void)task;
    app->is_scattered = true;
}

bool cmd_random(App *app, const Call *call, Error *error)
{
    Scatter scatter = {{.work = randomise, .done = scattered, .activity = "Filling"},
                       camera_field(app),
                       .density = app->density};
    return (!call->text[0] || number_parse_fraction(call->text, &scatter.density, error)) &&
           task_submit(app, &scatter.task, sizeof scatter, error);
}

bool cmd_density(App *app, const Call *call, Error *error)
{
    return number_parse_fraction(call->text, &app->density, error);
}

bool cmd_init(App *app, const Call *call, Error *error)
{
    Scatter scatter = {{.work = add_cells, .done = scattered, .activity = "Adding cells"},
                       .field = camera_field(app)};
    return number_parse_count(call->text, MOST_RANDOM_CELLS, &scatter.count, error) &&
           task_submit(app, &scatter.task, sizeof scatter, error);
}

typedef struct {
    Task task;
    Rain rain;
} Weather;

static bool set_rain(Task *task, World *world, Error *error)
{
    return world_set_rain(world, ((Weather *)task)->rain, error);
}

bool rain_update(App *app, Error *error)
{
    app->rain.area = camera_field(app);
    Weather weather = {{.work = set_rain}, app->rain};
    return task_submit(app, &weather.task, sizeof weather, error);
}

bool cmd_rain(App *app, const Call *call, Error *error)
{
    if (!number_parse_count(call->text, MOST_RANDOM_CELLS, &app->rain.count, error))
        return false;
    if (app->rain.count && !app->rain.interval)
        message_say(app, "No rain falls while the interval is 0; try :interval 1");
    return rain_update(app, error);
}

bool cmd_interval(App *app, const Call *call, Error *error)
{
    return number_parse_count(call->text, GENERATION_LIMIT, &app->rain.interval, error) &&
           rain_update(app, error);
}
