/* The editor: from the command line to the screen, and back. */
#include "edit.h"

#include "main_loop.h"
#include "start.h"
#include "subcommand.h"

#include "tlife/app/launch.h"
#include "tlife/base/memory.h"
#include "tlife/term/terminal.h"
#include "tlife/view/viewport.h"

#include <inttypes.h>
#include <signal.h>

/* What there is before the screen opens. Whatever is still set at the end was not taken over. */
typedef struct {
    Start start;
    Opening opening;
    Host *host;
    Guest *guest;
} Makings;

/* The config file gives way to the command line, and to a pattern's own rule and shape. */
static void configure(App *app, const Options *options, const Start *start, bool is_hosted)
{
    static const OptionId commands[] = {OPTION_RULE,  OPTION_SIZE, OPTION_BOUNDARY, OPTION_ENGINE,
                                        OPTION_DELAY, OPTION_RAIN, OPTION_INTERVAL};
    Buffer overridden = {0};
    for (size_t i = 0; i < LENGTH(commands); i++)
        if (options->given[commands[i]])
            buffer_printf(&overridden, "%s ", option_at(commands[i])->name);
    if (start->has_pattern)
        buffer_add_text(&overridden, "rule size boundary ");
    if (start->has_pattern || start->origin.path.text[0] || start_is_playing(options))
        buffer_add_text(&overridden, "open seed random init clear tour ");
    if (is_hosted)
        buffer_add_text(&overridden, "host ");
    app_configure(app, buffer_text(&overridden));
    buffer_free(&overridden);

    if (options->given[OPTION_SCALE])
        app_command(app, "scale %s", scale_text(options->scale).text);
    if (options->given[OPTION_THEME])
        app_command(app, "theme %s", theme_name(options->theme));
    if (options->given[OPTION_SHARP])
        app_command(app, "sharp on");
    if (options->given[OPTION_SOUND])
        app_command(app, "sound on");
    if (options->given[OPTION_MUSIC])
        app_command(app, "music %s", options->music);
}

static bool start_world(App *app, const Options *options, Start *start, Opening *opening,
                        Error *error)
{
    Size window;
    app_board_capacity(app, &window.width, &window.height);
    Universe *universe =
        start_build(start, options, &window, (Report){NULL, &opening->warnings, error});
    opening->origin = start->origin;
    opening->is_scattered = options->given[OPTION_RANDOM] || options->init > 0;
    opening->fit = start->has_pattern && !opening->is_scattered && !options->given[OPTION_SCALE];
    if (!universe || !app_start(app, universe, opening, error))
        return false;

    if (options->given[OPTION_DELAY])
        app_command(app, "delay %" PRIu64, options->delay);
    if (options->generations)
        app_command(app, "step %" PRIu64, options->generations);
    if (start_is_playing(options))
        app_command(app, "play");
    return true;
}

static bool launch(App *app, const Options *options, Makings *makings, Error *error)
{
    Guest *guest = makings->guest;
    Host *host = makings->host;
    configure(app, options, &makings->start, host);
    if (!guest && !start_world(app, options, &makings->start, &makings->opening, error))
        return false;
    makings->guest = NULL;
    makings->host = NULL;
    return guest ? app_visit(app, guest, error) : !host || app_host(app, host, error);
}

static Status edit(const Options *options, Makings *makings)
{
    Error error;
    Terminal *terminal = terminal_open(&error);
    if (!terminal)
        return console_fail(&error);
    const Canvas *canvas = terminal_canvas(terminal);
    App *app = app_create(&error);
    if (app)
        app_resize(app, canvas->width, canvas->height);
    const bool launched = app && launch(app, options, makings, &error);
    const int ending_signal = launched ? main_loop_run(terminal, app) : 0;
    const bool rescued = !ending_signal || app_rescue(app, &error);
    app_hush(app);
    terminal_close(terminal);
    if (!rescued)
        console_fail(&error);
    app_destroy(app);
    if (ending_signal) {
        signal(ending_signal, SIG_DFL);
        raise(ending_signal);
    }
    return launched ? STATUS_DONE : console_fail(&error);
}

Status edit_hosting(const Options *options, Host *host)
{
    Makings makings = {.host = host};
    Error error;
    const Report report = {NULL, &makings.opening.warnings, &error};
    const Status status = start_load(&makings.start, options, true, report)
                              ? edit(options, &makings)
                              : console_fail(&error);
    start_free(&makings.start);
    host_close(makings.host);
    return status;
}

Status edit_visiting(const Options *options, Guest *guest)
{
    Makings makings = {.guest = guest};
    const Status status = edit(options, &makings);
    guest_leave(makings.guest);
    return status;
}

Status edit_main(const Options *options)
{
    return edit_hosting(options, NULL);
}
