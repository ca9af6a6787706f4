/* A guided walk. Each stop loads a library pattern and plays it under a caption. */
#include "dialogs.h"

#include "../commands/commands.h"

#include "tlife/base/memory.h"

#include <stdio.h>

typedef struct {
    const char *pattern;
    /* It plays from one generation, and starts over at the other unless that is 0. */
    uint64_t from, until;
    uint32_t delay;
    bool shows_counts;
    /* The place to watch, if not the whole pattern. */
    Rect marked;
    const char *caption;
} Stop;

static const Stop stops[] = {
    {"t-tetromino", 0, 10, 2000, true,
     .caption = "Every cell counts its eight neighbours. Rule one: a live cell with fewer than two "
                "dies. Rule two: so does one with more than three."},
    {"blinker", 0, 0, 2000, true,
     .caption = "Rule three: a live cell with two or three neighbours stays. Rule four: a dead "
                "cell with exactly three is born. That is all, and 23/3 is its short name."},
    {"beehive", 0, 0, 500, true,
     .caption = "Still lifes never change. Each cell of this beehive has two neighbours, and no "
                "dead cell has three."},
    {"pulsar", 0, 0, 500, false,
     .caption = "Oscillators repeat. The pulsar is itself again every 3 generations."},
    {"glider", 0, 40, 200, false,
     .caption = "Spaceships repeat somewhere else. The glider moves one cell diagonally every 4 "
                "generations."},
    {"r-pentomino", 0, 1300, 20, false,
     .caption = "Five cells can start a storm. The R-pentomino settles only at generation 1103, "
                "as 116 cells, having sent out six gliders."},
    {"r-pentomino",
     732,
     746,
     500,
     false,
     {49, -8, 55, -2},
     "Rare things flicker in it. Watch the marked place: at generation 737 a toad shows, an "
     "oscillator of period 2."},
    {"r-pentomino",
     770,
     790,
     500,
     false,
     {16, 14, 32, 23},
     "At generation 774 a queen bee forms here. It flies to the right, and has its usual shape at "
     "785."},
    {"gosper", 0, 240, 50, false,
     .caption = "Two queen bees make Gosper's gun, which fires a glider every 30 generations, for "
                "ever. With such streams as signals, Life can compute anything."},
};

typedef struct {
    Mode mode;
    size_t at;
    /* What the user had, for afterwards. */
    Pace pace;
    Look look;
    uint64_t rain;
} Tour;

typedef struct {
    Task task;
    const Stop *stop;
} Visit;

static bool load_stop(Task *task, World *world, Error *error)
{
    const Stop *stop = ((Visit *)task)->stop;
    Document document;
    const bool loaded = library_open_built_in(stop->pattern, &document, (Report){.error = error}) &&
                        world_load(world, &document, true, error) &&
                        world_advance(world, stop->from, NULL, error);
    document_free(&document);
    return loaded && world_play(world, error);
}

static void show_stop(App *app, Task *task)
{
    const Stop *stop = ((Visit *)task)->stop;
    const bool is_marked = !rect_is_empty(stop->marked);
    app->look.neighbours = stop->shows_counts;
    app->look.keep_fitting = !is_marked && stop->until > 1000;
    app->look.home_scale = stop->shows_counts ? SCALE_LARGE : SCALE_DEFAULT;
    open_welcome(app, &(SourceFile){0});
    if (is_marked) {
        selection_set(app, stop->marked);
        viewport_fit(&app->viewport, rect_grown(stop->marked, 2), SCALE_DEFAULT);
    }
}

static void visit(App *app, Tour *tour, size_t at)
{
    Error error;
    Visit request = {{.work = load_stop, .done = show_stop, .holds_input = true}, &stops[at]};
    tour->at = at;
    speed_set(app, pace_of_delay(stops[at].delay));
    if (!task_submit(app, &request.task, sizeof request, &error))
        message_fail(app, &error);
}

static void handle(App *app, Mode *mode, const Event *event)
{
    Tour *tour = (Tour *)mode;
    const Key key = event_key(event);
    const bool onwards = key == ' ' || key == K_RIGHT;
    if (key == 'q' || (onwards && tour->at + 1 == LENGTH(stops)))
        mode_close(app);
    else if (onwards || key == K_LEFT)
        visit(app, tour, onwards ? tour->at + 1 : tour->at - (tour->at > 0));
    else if (key == K_ENTER || key == 'n')
        app_command(app, key == K_ENTER ? "play-pause" : "step");
}

static void service(App *app, Mode *mode)
{
    Tour *tour = (Tour *)mode;
    const uint64_t until = stops[tour->at].until;
    if (until && app->snapshot.generation > until && app->snapshot.playing && !app->tasks)
        visit(app, tour, tour->at);
}

typedef struct {
    char text[400];
} Caption;

static Caption caption_of(const Tour *tour)
{
    Caption caption;
    snprintf(caption.text, sizeof caption.text, "%zu/%zu  %s", tour->at + 1, LENGTH(stops),
             stops[tour->at].caption);
    return caption;
}

static int rows_taken(const App *app, const Mode *mode)
{
    return message_rows(screen_layout(app).message, caption_of((const Tour *)mode).text);
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    message_draw_text(app, canvas, screen_layout(app).message, ROLE_TEXT,
                      caption_of((Tour *)mode).text);
}

static void set_rain(App *app, uint64_t count)
{
    Error error;
    app->rain.count = count;
    if (!rain_update(app, &error))
        message_fail(app, &error);
}

static void release(App *app, Mode *mode)
{
    const Tour *tour = (Tour *)mode;
    app->look.neighbours = tour->look.neighbours;
    app->look.keep_fitting = tour->look.keep_fitting;
    app->look.home_scale = tour->look.home_scale;
    app->look.sharp = tour->look.sharp;
    set_rain(app, tour->rain);
    speed_set(app, tour->pace);
    selection_set(app, RECT_NONE);
    message_say(app, "Over to you: %s clears the board, and %s opens the library.",
                board_key(app, "clear").text, board_key(app, "open").text);
}

bool cmd_tour(App *app, const Call *call, Error *error)
{
    static const Hint hints[] = {{"next", NULL, ' '},
                                 {"back", NULL, K_LEFT},
                                 {"play or pause", NULL, K_ENTER},
                                 {"step", NULL, 'n'},
                                 {"leave the tour", NULL, K_ESCAPE},
                                 {0}};
    static const ModeType type = {
        handle, draw, hints, release, service, rows_taken, .hides_cursor = true};
    if (app->snapshot.unsaved && !call->force) {
        question_ask(app, (Answers){"tour!", NULL}, "There are unsaved edits. Start over them?");
        return true;
    }
    Tour *tour = mode_open(app, &type, sizeof *tour, error);
    if (!tour)
        return false;
    tour->pace = app->pace;
    tour->look = app->look;
    tour->rain = app->rain.count;
    /* Either would make the captions untrue. */
    app->look.sharp = false;
    set_rain(app, 0);
    visit(app, tour, 0);
    return true;
}
