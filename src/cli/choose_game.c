/* Runs the list of the games nearby, in the user's theme. */
#include "choose_game.h"

#include "main_loop.h"

#include "tlife/base/memory.h"
#include "tlife/ui/startup.h"

static bool show_list(Ui *ui, const Options *options, GameChoice *choice, Error *error)
{
    static const char *const skipped[] = {"sound", "music", "host"};
    ui_read_config(ui, skipped, LENGTH(skipped));
    if (options->given[OPTION_THEME])
        ui_run_command(ui, "theme", theme_name(options->theme));
    editor_mutable_settings(ui_editor(ui))->graphics = GRAPHICS_OFF;
    return ui_choose_game(ui, choice, error);
}

bool choose_game(const Options *options, GameChoice *choice, Error *error)
{
    Terminal *terminal = terminal_open(error);
    if (!terminal)
        return false;
    const Canvas *canvas = terminal_canvas(terminal);
    Ui *ui = ui_create(canvas->width, canvas->height, error);
    const bool is_shown = ui && show_list(ui, options, choice, error);
    const int exit_signal = is_shown ? main_loop_run(terminal, ui) : 0;
    terminal_close(terminal);
    ui_destroy(ui);
    main_loop_reraise(exit_signal);
    return is_shown;
}
