/* The guided tour. Each step loads a built-in pattern and plays it under a caption. */
#include "open.h"

#include "tlife/base/memory.h"
#include "tlife/board/hosted_game.h"
#include "tlife/board/tools.h"
#include "tlife/board/view.h"
#include "tlife/screen/message_text.h"

#include <stdio.h>

typedef struct {
    const char *pattern;
    /* Play begins at generation `from`, and starts over after `until` unless that is 0. */
    uint64_t from, until;
    uint32_t delay_ms;
    bool shows_counts;
    /* The area to select and zoom in on. If it is empty, the whole pattern is shown. */
    Rect marked;
    const char *caption;
} TourStep;

static const TourStep steps[] = {
    {"t-tetromino", 0, 10, 2000, true,
     .caption =
         "Each cell shows how many of its eight neighbours are alive, and what happens next: "
         "= survives, x dies, + is born. A live cell dies with fewer than two neighbours, "
         "or with more than three."},
    {"blinker", 0, 0, 2000, true,
     .caption =
         "A live cell survives (=) with two or three neighbours, and a dead cell is born (+) "
         "with exactly three. That is the whole rule, and it is written 23/3."},
    {"beehive", 0, 0, 500, true,
     .caption = "Still lifes never change. Each cell of this beehive has two neighbours, and no "
                "dead cell has three."},
    {"pulsar", 0, 0, 500, false,
     .caption = "Oscillators repeat. The pulsar returns to the same shape every 3 generations."},
    {"glider", 0, 40, 200, false,
     .caption = "Spaceships repeat in a new place. The glider moves one cell diagonally every 4 "
                "generations."},
    {"r-pentomino", 0, 1300, 20, false,
     .caption = "A small pattern can run for a long time. The five cells of the R-pentomino settle "
                "at generation 1103 into 116 cells, including six gliders."},
    {"r-pentomino",
     732,
     746,
     500,
     false,
     {49, -8, 55, -2},
     "Rare objects appear briefly along the way. Watch the highlighted area: at generation 737 "
     "it holds a toad, an oscillator of period 2."},
    {"r-pentomino",
     770,
     790,
     500,
     false,
     {16, 14, 32, 23},
     "At generation 774 a queen bee forms here. It moves to the right, and has its usual shape at "
     "785."},
    {"gosper", 0, 240, 50, false,
     .caption = "Two queen bees make Gosper's gun, which fires a glider every 30 generations, for "
                "ever. With streams of gliders as signals, Life can compute anything."},
};

/* The settings that the tour changes, so that the user can have them back afterwards. */
typedef struct {
    Pace pace;
    uint64_t rain_count;
    int preferred_scale;
    bool keeps_fitting, shows_neighbours, sharp;
} UserSettings;

typedef struct {
    Dialog dialog;
    size_t step;
    UserSettings saved;
} Tour;

typedef struct {
    Task task;
    const TourStep *step;
} TourStepTask;

/* The caption, with the step's number, and the overlay that it speaks of. */
static HostTour describe_step(const TourStep *step)
{
    HostTour shown = {.shows_neighbours = step->shows_counts};
    snprintf(shown.caption, sizeof shown.caption, "%td/%zu  %s", step - steps + 1, LENGTH(steps),
             step->caption);
    return shown;
}

static bool load_step(Task *task, World *world, Error *error)
{
    const TourStep *step = ((TourStepTask *)task)->step;
    Document document;
    const bool loaded = library_open_built_in(step->pattern, &document, (Report){.error = error}) &&
                        world_load(world, &document, true, error) &&
                        world_advance(world, step->from, NULL, error);
    document_free(&document);
    return loaded && world_play(world, error);
}

static void show_step(void *context, void *data, const Error *failure)
{
    Editor *editor = context;
    if (failure) {
        message_add_error(editor_mutable_messages(editor), failure);
        return;
    }
    Board *board = editor_mutable_board(editor);
    const TourStep *step = ((TourStepTask *)data)->step;
    const bool is_marked = !rect_is_empty(step->marked);
    editor_mutable_settings(editor)->shows_neighbours = step->shows_counts;
    board_set_preferred_scale(board, step->shows_counts ? SCALE_LARGE : SCALE_DEFAULT);
    /* Only a pattern that runs for long outgrows the screen. */
    board_set_keep_fitting(board, !is_marked && step->until > 1000);
    board_show_new_pattern(board, &(SourceFile){0});
    if (is_marked) {
        board_select(board, step->marked);
        board_fit_area(board, rect_grown(step->marked, 2));
    }
}

static void go_to_step(Tour *tour, size_t step)
{
    Editor *editor = tour->dialog.editor;
    Board *board = editor_mutable_board(editor);
    TourStepTask load = {{.work = load_step, .blocks_input = true}, &steps[step]};
    Error error;
    const HostTour shown = describe_step(&steps[step]);
    tour->step = step;
    board_show_tour_to_guests(board, &shown);
    board_set_pace(board, pace_of_delay(steps[step].delay_ms));
    if (!board_submit(board, &load.task, sizeof load, (Completion){show_step, editor}, &error))
        message_add_error(dialog_messages(&tour->dialog), &error);
}

static void handle(Dialog *dialog, const Event *event)
{
    Tour *tour = (Tour *)dialog;
    const Key key = event_key(event);
    const bool is_next = key == ' ' || key == K_RIGHT;
    if (key == 'q' || (is_next && tour->step + 1 == LENGTH(steps)))
        dialog_close(dialog);
    else if (is_next)
        go_to_step(tour, tour->step + 1);
    else if (key == K_LEFT)
        go_to_step(tour, tour->step > 0 ? tour->step - 1 : 0);
    else if (key == K_ENTER || key == 'n')
        dialog_run_command(dialog, key == K_ENTER ? "play-pause" : "step", "");
    else if (key == '?')
        dialog_run_command(dialog, "help", "");
    else if ((key == 'w' || key == 't') && board_game(dialog_board(dialog)))
        dialog_run_command(dialog, key == 'w' ? "who" : "chat", "");
}

static void restart_if_over(Dialog *dialog)
{
    Tour *tour = (Tour *)dialog;
    const Board *board = dialog_board(dialog);
    const Snapshot *snapshot = board_snapshot(board);
    const uint64_t until = steps[tour->step].until;
    if (until && snapshot->generation > until && snapshot->playing && !board_has_tasks(board))
        go_to_step(tour, tour->step);
}

static HostTour current_step(const Dialog *dialog)
{
    return describe_step(&steps[((const Tour *)dialog)->step]);
}

static int message_rows(const Dialog *dialog, const ScreenLayout *layout)
{
    return message_text_rows(layout->message, current_step(dialog).caption);
}

static void draw(const Dialog *dialog, const Screen *screen)
{
    static const Hint alone[] = {
        {"next", NULL, ' '}, {"back", NULL, K_LEFT},           {"play or pause", NULL, K_ENTER},
        {"step", NULL, 'n'}, {"end the tour", NULL, K_ESCAPE}, {0}};
    static const Hint hosting[] = {
        {"next", NULL, ' '}, {"back", NULL, K_LEFT}, {"pause", NULL, K_ENTER}, {"who", NULL, 'w'},
        {"chat", NULL, 't'}, {"step", NULL, 'n'},    {"end", NULL, K_ESCAPE},  {0}};
    hints_draw(screen, board_game(dialog_board(dialog)) ? hosting : alone, 0);
    message_text_draw(screen, screen->layout.message, ROLE_TEXT, current_step(dialog).caption);
}

static void set_rain_count(Dialog *dialog, uint64_t count)
{
    Board *board = editor_mutable_board(dialog->editor);
    Error error;
    if (!board_set_rain_count(board, count, board_failure_reporter(board), &error))
        message_add_error(dialog_messages(dialog), &error);
}

static void restore_settings(Dialog *dialog)
{
    const UserSettings *saved = &((Tour *)dialog)->saved;
    Editor *editor = dialog->editor;
    Board *board = editor_mutable_board(editor);
    editor_mutable_settings(editor)->shows_neighbours = saved->shows_neighbours;
    editor_mutable_settings(editor)->sharp = saved->sharp;
    board_set_preferred_scale(board, saved->preferred_scale);
    if (board_viewport(board)->scale < MIN(saved->preferred_scale, SCALE_MICRO))
        board_choose_scale(board, saved->preferred_scale);
    board_set_keep_fitting(board, saved->keeps_fitting);
    set_rain_count(dialog, saved->rain_count);
    board_set_pace(board, saved->pace);
    board_select(board, RECT_NONE);
    board_show_tour_to_guests(board, &(HostTour){0});
    message_add(dialog_messages(dialog), MESSAGE_PLAIN,
                "Your turn. Press %s to clear the board, or %s to open a pattern.",
                editor_key_for(editor, "clear").text, editor_key_for(editor, "open").text);
}

bool tour_open(DialogStack *stack, Error *error)
{
    static const DialogType type = {.handle = handle,
                                    .draw = draw,
                                    .update = restart_if_over,
                                    .release = restore_settings,
                                    .message_rows = message_rows,
                                    .hides_cursor = true};
    Tour *tour = dialog_push(stack, &type, sizeof *tour, error);
    if (!tour)
        return false;
    const Board *board = dialog_board(&tour->dialog);
    Settings *settings = editor_mutable_settings(tour->dialog.editor);
    tour->saved = (UserSettings){.pace = board_pace(board),
                                 .rain_count = board_snapshot(board)->rain.count,
                                 .preferred_scale = board_preferred_scale(board),
                                 .keeps_fitting = board_keeps_fitting(board),
                                 .shows_neighbours = settings->shows_neighbours,
                                 .sharp = settings->sharp};
    /* Hidden cells or rain would make the captions untrue. */
    settings->sharp = false;
    set_rain_count(&tour->dialog, 0);
    go_to_step(tour, 0);
    return true;
}
