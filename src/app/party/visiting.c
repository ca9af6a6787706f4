/* A guest's editor, whose snapshots come from the host. */
#include "state.h"

#include "tlife/base/text.h"

bool app_visit(App *app, Guest *guest, Error *error)
{
    if (!party_begin(app, error)) {
        guest_leave(guest);
        return false;
    }
    app->party->guest = guest;
    /* That warning is for whoever can change the boundary. */
    app->told_of_edge = true;
    message_dismiss_plain(app);
    message_say(app, "You have joined as %s. %s chats, and %s follows the host's view.",
                visiting_outlook(app)->name.text, board_key(app, "chat").text,
                board_key(app, "follow").text);
    return true;
}

const GuestState *visiting_outlook(const App *app)
{
    return guest_session_state(guest_session(app->party->guest));
}

static void look_where_host_does(App *app)
{
    const HostView *view = &visiting_outlook(app)->view;
    app->viewport.centre = rect_nearest(RECT_ALL, view->centre);
    app->viewport.scale = MIN(view->scale, SCALE_FARTHEST);
    app->viewport.scroll_remainder = (Point){0, 0};
    viewport_clamp(&app->viewport);
    if (!viewport_shows(&app->viewport, app->cursor))
        app->cursor = rect_nearest(boundary_rect(&app->snapshot.boundary), app->viewport.centre);
}

static void take_frame(App *app, const GuestState *guest_state)
{
    const uint64_t previous_generation = app->snapshot.generation;
    const bool is_first = app->party->frames_seen == 0;
    app->party->frames_seen = guest_state->frame_count;
    snapshot_copy_stats(&app->snapshot, &guest_state->snapshot);
    /* Out of memory, the picture is blank and the figures still right. */
    sample_copy(&app->snapshot.cells, &guest_state->snapshot.cells);
    app_adopt(app, is_first ? app->snapshot.generation : previous_generation);
    if (!is_first)
        return;
    /* A guest starts from the host's view, unless they asked for a scale of their own. */
    const int own_scale = app->viewport.scale;
    look_where_host_does(app);
    if (own_scale != SCALE_DEFAULT)
        app->viewport.scale = own_scale;
}

static void take_look(App *app, const HostView *view)
{
    Colouring *colouring = &app->look.colouring;
    app->pace = view->pace;
    colouring->seed = view->colour_seed;
    if (app->look.has_own_colouring || view->colouring == (int)colouring->kind ||
        view->colouring >= COLOURING_COUNT)
        return;
    colouring_reset(colouring, (ColouringKind)view->colouring);
    colouring_observe(colouring, &app->snapshot.cells, app->snapshot.rule,
                      app->snapshot.generation);
}

static void report_save(App *app)
{
    SaveOutcome outcome;
    if (!guest_collect_save(app->party->guest, &outcome))
        return;
    if (!outcome.succeeded) {
        message_fail(app, &outcome.error);
        return;
    }
    (outcome.warnings.count ? message_warn : message_say)(
        app, "Saved %s.", path_abbreviated(app->party->saving_to.text).text);
    message_warnings(app, &outcome.warnings);
}

void visiting_service(App *app)
{
    Party *party = app->party;
    const GuestState *guest_state = visiting_outlook(app);
    guest_update(party->guest);
    party_catch_up(app);
    if (guest_state->view_count > 0)
        take_look(app, &guest_state->view);
    if (guest_state->frame_count != party->frames_seen)
        take_frame(app, guest_state);
    app->pen_is_down &= guest_state->flags & MEMBER_MAY_DRAW && !guest_state->has_ended;
    if (guest_state->has_ended && !party->knows_of_end) {
        party->knows_of_end = true;
        app->snapshot.playing = party->is_following = false;
        message_warn(app, "Disconnected: %s.", guest_state->end_reason.message);
    }
    report_save(app);
}

void visiting_aim(App *app)
{
    app->party->is_following &= !app->look.keep_fitting;
    if (app->party->frames_seen == 0)
        return;
    if (app->party->is_following)
        look_where_host_does(app);
    guest_session_set_window(guest_session(app->party->guest), viewport_window(&app->viewport));
}

void visiting_note_input(App *app, const Viewport *before)
{
    const Viewport *after = &app->viewport;
    if (after->area.height == before->area.height &&
        (after->scale != before->scale || !point_equal(after->centre, before->centre) ||
         !point_equal(after->scroll_remainder, before->scroll_remainder)))
        app->party->is_following = false;
}

bool cmd_follow(App *app, const Call *call, Error *error)
{
    if (!party_is_guest(app))
        return error_set(error, "only a guest can follow a host's view");
    if (!call_switch(call, &app->party->is_following, error))
        return false;
    if (app->party->is_following)
        app->look.keep_fitting = app->look.has_own_colouring = false;
    take_look(app, &visiting_outlook(app)->view);
    message_say(app, app->party->is_following ? "Following the host's view, until you move yours."
                                              : "The view is your own.");
    return true;
}

bool visiting_draw(App *app, StrokeKind kind, Point from, Point to, Error *error)
{
    const Stroke stroke = {kind, from, to, .ink = app->ink};
    const bool is_sent = guest_session_draw(guest_session(app->party->guest), stroke, error);
    app->pen_is_down &= is_sent;
    return is_sent;
}

bool visiting_can_save(const App *app, Error *error)
{
    return !app->party->knows_of_end ||
           error_set(error, "cannot fetch a copy: %s", visiting_outlook(app)->end_reason.message);
}

bool visiting_save(App *app, const SourceFile *target, Format format, Error *error)
{
    const char *path = target->path.text;
    if ((target->is_saved_grid && !path_make_parents(path, error)) ||
        !guest_save(app->party->guest, path, format, theme_palette(app->look.theme), error))
        return false;
    text_copy(app->party->saving_to.text, sizeof app->party->saving_to.text, path);
    return true;
}

bool visiting_is_saving(const App *app)
{
    return party_is_guest(app) && guest_is_saving(app->party->guest);
}

bool visiting_cancel_save(App *app)
{
    if (!visiting_is_saving(app))
        return false;
    guest_cancel_save(app->party->guest);
    message_say(app, "Cancelled.");
    return true;
}
