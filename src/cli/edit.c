/*
 * Sets the editor up from the options, runs it, and shuts it down. That is tlife with no
 * subcommand, and also the tour, the screensaver, and both ends of a hosted game.
 */
#include "edit.h"

#include "main_loop.h"
#include "more_tabs.h"
#include "start.h"
#include "subcommand.h"

#include "tlife/base/memory.h"
#include "tlife/board/view.h"
#include "tlife/ui/startup.h"

typedef enum { LAUNCH_EDITOR, LAUNCH_TOUR, LAUNCH_SCREENSAVER } LaunchMode;

/* What is prepared before the terminal is taken over. The editor sets what it takes to NULL. */
typedef struct {
    LaunchMode mode;
    Start start;
    MoreTabs more_tabs;
    Warnings warnings;
    NewGame game;
    Guest *guest;
} LaunchArgs;

/* The command line overrides the config file, and so do a pattern's own rule and grid. */
static void read_config(Ui *ui, const Options *options, const LaunchArgs *args)
{
    const bool *given = options->given;
    /* The tour and the screensaver bring patterns of their own. */
    const bool has_pattern = args->start.has_pattern || args->mode != LAUNCH_EDITOR;
    const bool is_screensaver = args->mode == LAUNCH_SCREENSAVER;
    const bool has_cells =
        has_pattern || args->start.source.path.text[0] || start_is_playing(options);
    const struct {
        const char *command;
        bool is_overridden;
    } commands[] = {
        {"rule", given[OPTION_RULE] || has_pattern},
        {"size", given[OPTION_SIZE] || has_pattern},
        {"boundary", given[OPTION_BOUNDARY] || has_pattern},
        {"engine", given[OPTION_ENGINE]},
        {"delay", given[OPTION_DELAY]},
        {"speed", given[OPTION_DELAY]},
        {"rain", given[OPTION_RAIN] || is_screensaver},
        {"interval", given[OPTION_INTERVAL]},
        {"open", has_cells},
        {"seed", has_cells},
        {"random", has_cells},
        {"init", has_cells},
        {"clear", has_cells},
        {"tour", has_cells},
        {"host", args->game.host != NULL || is_screensaver},
        {"auto-pause", is_screensaver},
        {"sound", is_screensaver},
        {"music", is_screensaver},
    };
    const char *skipped[LENGTH(commands)];
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(commands); i++)
        if (commands[i].is_overridden)
            skipped[count++] = commands[i].command;
    ui_read_config(ui, skipped, count);
}

static void apply_display_options(Ui *ui, const Options *options)
{
    if (options->given[OPTION_SCALE])
        ui_run_command(ui, "scale", scale_text(options->scale).text);
    if (options->given[OPTION_THEME])
        ui_run_command(ui, "theme", theme_name(options->theme));
    if (options->given[OPTION_SHARP])
        ui_run_command(ui, "sharp", "on");
    if (options->given[OPTION_COLOURING])
        ui_run_command(ui, "colouring", colouring_name(options->colouring));
    if (options->given[OPTION_GRAPHICS])
        editor_mutable_settings(ui_editor(ui))->graphics = options->graphics;
    if (options->given[OPTION_ENGINE])
        editor_mutable_settings(ui_editor(ui))->shows_engine = true;
    if (options->given[OPTION_SOUND])
        ui_run_command(ui, "sound", "on");
    if (options->given[OPTION_MUSIC])
        ui_run_command(ui, "music", options->music);
}

/* This comes before the board is opened, so that the board is made for the whole window. */
static void clear_screen_for_screensaver(Ui *ui)
{
    ui_run_command(ui, "graph", "off");
    ui_run_command(ui, "minimap", "off");
    ui_run_command(ui, "bars", "off");
}

static bool start_screensaver(Ui *ui, const Options *options, const LaunchArgs *args, Error *error)
{
    const Board *board = editor_board(ui_editor(ui));
    const bool *given = options->given;
    ScreensaverOptions chosen = {
        .starts_with_board = args->start.has_pattern || options->init > 0,
        .keeps_rule = given[OPTION_RULE],
        .keeps_scale = given[OPTION_SCALE] || board_preferred_scale(board) != SCALE_DEFAULT,
        .keeps_colouring =
            given[OPTION_COLOURING] || board_colouring(board)->kind != COLOURING_PLAIN,
        .has_boundary = given[OPTION_BOUNDARY] || options->rule.has_suffix,
        .boundary.kind = options->boundary,
        .density = given[OPTION_RANDOM] ? options->density : 0,
        .seed = options->rng,
    };
    if (given[OPTION_SIZE] || options->rule.has_suffix)
        chosen.boundary = board_snapshot(board)->boundary;
    return ui_start_screensaver(ui, &chosen, error);
}

static bool open_board(Ui *ui, const Options *options, LaunchArgs *args, Error *error)
{
    Size window;
    board_capacity(editor_board(ui_editor(ui)), &window.width, &window.height);
    Universe *universe =
        start_build(&args->start, options, &window, (Report){NULL, &args->warnings, error});
    BoardStart start = start_for_board(&args->start, options);
    start.fills_window &= args->mode == LAUNCH_EDITOR;
    start.autosaves = args->mode != LAUNCH_SCREENSAVER;
    if (!universe || !ui_open_board(ui, universe, &start, &args->warnings, error))
        return false;
    if (options->given[OPTION_DELAY])
        ui_run_command(ui, "delay", number_text(options->delay).text);
    const int scale = board_viewport(editor_board(ui_editor(ui)))->scale;
    if (start.source.is_spaceship && options->given[OPTION_SCALE] &&
        options->scale < SCALE_PIXELS && scale != options->scale)
        message_add(editor_mutable_messages(ui_editor(ui)), MESSAGE_PLAIN,
                    "Zoomed out, because the spaceship does not fit at the scale '%s'.",
                    scale_text(options->scale).text);
    return true;
}

static bool launch(Ui *ui, const Options *options, LaunchArgs *args, Error *error)
{
    read_config(ui, options, args);
    apply_display_options(ui, options);
    if (args->mode == LAUNCH_SCREENSAVER)
        clear_screen_for_screensaver(ui);
    if (args->guest) {
        Guest *guest = args->guest;
        args->guest = NULL;
        return ui_join_game(ui, guest, error);
    }
    if (!open_board(ui, options, args, error) ||
        !more_tabs_open(&args->more_tabs, ui, options, error))
        return false;

    if (args->game.host && !editor_start_hosting(ui_editor(ui), &args->game, error))
        return false;
    ui_run_startup_commands(ui, &(StartupCommands){options->commands.lines, options->commands.count,
                                                   options->generations, start_is_playing(options),
                                                   options->script, options_script_input(options)});
    if (args->mode == LAUNCH_TOUR)
        ui_run_command(ui, "tour", "");
    else if (args->mode == LAUNCH_SCREENSAVER)
        return start_screensaver(ui, options, args, error);
    else if (!args->start.has_pattern && !options->script)
        ui_show_welcome(ui);
    return true;
}

static ExitStatus edit(const Options *options, LaunchArgs *args)
{
    Error error;
    Terminal *terminal = terminal_open(&error);
    if (!terminal)
        return console_fail(&error);
    const Canvas *canvas = terminal_canvas(terminal);
    Ui *ui = ui_create(canvas->width, canvas->height, &error);
    if (ui)
        editor_set_export_limit(ui_editor(ui), terminal_clipboard_limit(terminal));
    const bool launched = ui && launch(ui, options, args, &error);
    const int exit_signal = launched ? main_loop_run(terminal, ui) : 0;
    const bool may_be_accidental = exit_signal || (launched && ui_may_be_typing_rule(ui));
    const bool kept_work = !may_be_accidental || editor_keep_unsaved_work(ui_editor(ui), &error);

    /* The sound libraries print as they close, so they must do that while it is kept off screen. */
    if (ui)
        audio_shut_down(editor_mutable_audio(ui_editor(ui)));
    terminal_close(terminal);
    if (!kept_work)
        console_fail(&error);
    ui_destroy(ui);
    main_loop_reraise(exit_signal);
    return launched ? STATUS_DONE : console_fail(&error);
}

static ExitStatus load_and_edit(const Options *options, LaunchMode mode, NewGame game)
{
    LaunchArgs args = {mode, .game = game};
    Error error;
    const Report report = {NULL, &args.warnings, &error};
    const bool loaded = start_load(&args.start, options, mode == LAUNCH_EDITOR, report) &&
                        more_tabs_load(&args.more_tabs, options, report);
    const ExitStatus status = loaded ? edit(options, &args) : console_fail(&error);
    start_free(&args.start);
    more_tabs_free(&args.more_tabs);
    new_game_close(&args.game);
    return status;
}

ExitStatus edit_as_host(const Options *options, NewGame game)
{
    return load_and_edit(options, LAUNCH_EDITOR, game);
}

ExitStatus edit_as_guest(const Options *options, Guest *guest)
{
    LaunchArgs args = {.guest = guest};
    const ExitStatus status = edit(options, &args);
    guest_leave(args.guest);
    return status;
}

ExitStatus edit_main(const Options *options)
{
    return load_and_edit(options, LAUNCH_EDITOR, (NewGame){0});
}

ExitStatus tour_main(const Options *options)
{
    return load_and_edit(options, LAUNCH_TOUR, (NewGame){0});
}

ExitStatus screensaver_main(const Options *options)
{
    return load_and_edit(options, LAUNCH_SCREENSAVER, (NewGame){0});
}
