/* The music player's panel: the song, buttons, the volume bar, and a browser of songs. */
#include "dialogs.h"
#include "song_list.h"

#include "tlife/base/memory.h"
#include "tlife/base/text.h"
#include "tlife/view/panel.h"

#include <stdio.h>
#include <string.h>

enum {
    PANEL_WIDTH = 68,
    PANEL_HEIGHT = 18,
    /* The columns of "Volume" and of " 100%", on either side of the bar. */
    LABEL_WIDTH = 8,
    FIGURE_WIDTH = 5,
    BAR_STEPS = 20,
    LEAST_ROWS_FOR_GAPS = 10,

    /* The keys that clicks arrive as: this plus a volume, or plus a place in the list. */
    K_VOLUME = K_ITEM,
    K_ENTRY = K_VOLUME + VOLUME_FULL + 1
};

typedef struct {
    Mode mode;
    SongList songs;
    ListCursor list;
} Player;

static const struct {
    Key key;
    const char *line;
} controls[] = {
    {' ', "music-pause"}, {'p', "music-pause"},   {'s', "music-stop"},   {'r', "music-repeat"},
    {'m', "music-mute"},  {'n', "sound"},         {K_LEFT, "volume -5"}, {'-', "volume -5"},
    {'+', "volume +5"},   {K_RIGHT, "volume +5"}, {'=', "volume +5"},
};

/* Chooses `name` if it is there, or else the first song, or else the first folder. */
static bool show_folder(Player *self, const char *folder, const char *name, Error *error)
{
    const SongList *songs = &self->songs;
    if (!song_list_read(&self->songs, folder, error))
        return false;
    size_t chosen = song_list_find(songs, name);
    for (size_t i = 0; i < songs->count && chosen == songs->count; i++)
        if (!song_list_is_folder(songs, i))
            chosen = i;
    self->list = (ListCursor){.count = songs->count, .rows = self->list.rows};
    self->list.chosen = chosen < songs->count ? chosen : songs->count > 1;
    return true;
}

/* Shows the folder that holds `path`. */
static bool show_place_of(Player *self, Path path, Error *error)
{
    const char *name = path_basename(path.text);
    Path folder;
    return path_format(&folder, error, "%.*s.", (int)(name - path.text), path.text) &&
           show_folder(self, folder.text, name, error);
}

static bool open_chosen(App *app, Player *self, Error *error)
{
    const size_t chosen = self->list.chosen;
    Path path;
    if (chosen >= self->songs.count)
        return true;
    if (strcmp(self->songs.names[chosen], PARENT_FOLDER) == 0)
        return show_place_of(self, self->songs.folder, error);
    if (!song_list_path(&self->songs, chosen, &path, error))
        return false;
    return song_list_is_folder(&self->songs, chosen)
               ? show_folder(self, path.text, "", error)
               : audio_open_song(app->audio, path.text, error);
}

/* A folder takes a second click, or a double click would go on into what it holds. */
static bool click_entry(App *app, Player *self, size_t index, Error *error)
{
    if (index >= self->songs.count)
        return true;
    const bool opens = index == self->list.chosen || !song_list_is_folder(&self->songs, index);
    self->list.chosen = index;
    return !opens || open_chosen(app, self, error);
}

/* Whether play has no song to go on with, and so means the one that is chosen. */
static bool plays_chosen(const App *app, const Player *self)
{
    const AudioStatus status = audio_status(app->audio);
    return status.state == SONG_STOPPED && !status.path.text[0] &&
           self->list.chosen < self->songs.count &&
           !song_list_is_folder(&self->songs, self->list.chosen);
}

static bool control(App *app, Key key, Error *error)
{
    for (size_t i = 0; i < LENGTH(controls); i++)
        if (controls[i].key == key)
            return command_run(app, controls[i].line, 0, error);
    return true;
}

static bool press(App *app, Player *self, Key key, Error *error)
{
    const bool is_click = key_is_click(key);
    if (key == K_ENTER || ((key == ' ' || key == 'p') && plays_chosen(app, self)))
        return open_chosen(app, self, error);
    if (key == K_BACKSPACE)
        return show_place_of(self, self->songs.folder, error);
    if (key == 'o' || key == '/')
        return prompt_open(
            app, &(Prompt){.command = command_find("music"), .label = "Song or folder"}, error);
    if (is_click && key >= K_ENTRY)
        return click_entry(app, self, key - K_ENTRY, error);

    if (is_click)
        audio_set_volume(app->audio, (int)(key - K_VOLUME));
    else if (key == K_HOME || key == K_END)
        list_move(&self->list, (key == K_HOME ? -1 : 1) * (int64_t)self->list.count);
    else if (key == 'j' || key == 'k')
        list_move(&self->list, key == 'j' ? 1 : -1);
    else
        list_move(&self->list, list_key_distance(key, self->list.rows));
    return control(app, key, error);
}

static void handle(App *app, Mode *mode, const Event *event)
{
    Error error;
    if (event->kind != EVENT_KEY)
        return;
    if (event->key == 'q')
        mode_close(app);
    else if (!press(app, (Player *)mode, event->key, &error))
        message_fail(app, &error);
}

/* Draws at the left of `line`, takes that much off it, and returns what it took. */
static Area put(const App *app, Canvas *canvas, Area *line, Role role, const char *text)
{
    const int used = canvas_text(canvas, line->x, line->y, line->height * line->width,
                                 screen_style(app, canvas, role), text);
    const Area taken = {line->x, line->y, used, line->height};
    line->x += used;
    line->width -= used;
    return taken;
}

static void draw_title(const App *app, Canvas *canvas, Area line, const AudioStatus *status)
{
    static const char *const states[] = {
        [SONG_STOPPED] = "Stopped ", [SONG_PLAYING] = "Playing ", [SONG_PAUSED] = "Paused  "};
    if (status->is_loading) {
        put(app, canvas, &line, ROLE_FAINT, "Loading...");
    } else if (!status->title[0]) {
        put(app, canvas, &line, ROLE_FAINT, "Choose a song below.");
    } else {
        put(app, canvas, &line, status->state == SONG_PLAYING ? ROLE_GOOD : ROLE_FAINT,
            states[status->state]);
        put(app, canvas, &line, ROLE_TITLE, status->title);
    }
}

static void draw_buttons(App *app, Canvas *canvas, Area *room, const AudioStatus *status)
{
    const struct {
        Key key;
        const char *label;
        bool is_lit;
    } buttons[] = {
        {' ', status->state == SONG_PLAYING ? "[ Pause ]" : "[ Play  ]", false},
        {'s', "[ Stop ]", false},
        {'r', status->repeats ? "[x] Repeat" : "[ ] Repeat", status->repeats},
        {'m', status->is_muted ? "[x] Mute" : "[ ] Mute", status->is_muted},
        {'n', status->has_notes ? "[x] Notes" : "[ ] Notes", status->has_notes},
    };
    Area line = panel_take_rows(room, 1);
    for (size_t i = 0; i < LENGTH(buttons); i++) {
        if (canvas_text_width(buttons[i].label) > line.width)
            line = panel_take_rows(room, 1);
        const Role role = buttons[i].is_lit ? ROLE_GOOD : ROLE_KEY;
        const Area area = put(app, canvas, &line, role, buttons[i].label);
        hotspot_add(app, (Hotspot){area, buttons[i].key, NULL});
        put(app, canvas, &line, ROLE_TEXT, line.width >= 2 ? "  " : "");
    }
}

/* The bar's first mark stands for 0, so that both ends can be clicked. */
static void draw_volume(App *app, Canvas *canvas, Area line, const AudioStatus *status)
{
    const int room = line.width - LABEL_WIDTH - FIGURE_WIDTH;
    const int steps = room > 2 * BAR_STEPS + 1 ? 2 * BAR_STEPS : CLAMP(room - 1, 1, BAR_STEPS);
    put(app, canvas, &line, ROLE_TEXT, "Volume  ");
    for (int step = 0; step <= steps; step++) {
        const int volume = step * VOLUME_FULL / steps;
        const bool is_filled = status->volume > 0 && volume <= status->volume;
        const Role role = is_filled && !status->is_muted ? ROLE_GOOD : ROLE_FAINT;
        const Area mark = put(app, canvas, &line, role, is_filled ? "█" : "░");
        hotspot_add(app, (Hotspot){mark, K_VOLUME + (Key)volume, NULL});
    }
    char figure[16];
    snprintf(figure, sizeof figure, " %3d%%", status->volume);
    put(app, canvas, &line, ROLE_TEXT, figure);
}

static void draw_songs(App *app, Player *self, Canvas *canvas, Area rows)
{
    const SongList *songs = &self->songs;
    self->list.rows = rows.height;
    list_move(&self->list, 0);
    panel_scrollbar(canvas, rows, app->look.theme, self->list.top, songs->count);
    for (size_t i = self->list.top; i < songs->count && rows.height > 0; i++) {
        Area line = panel_take_rows(&rows, 1);
        const Role role = i == self->list.chosen          ? ROLE_CHOSEN
                          : song_list_is_folder(songs, i) ? ROLE_KEY
                                                          : ROLE_TEXT;
        canvas_fill(canvas, line, ' ', screen_style(app, canvas, role));
        hotspot_add(app, (Hotspot){line, K_ENTRY + (Key)i, NULL});
        put(app, canvas, &line, role, songs->names[i]);
    }
    if (songs->count == 0 || song_list_is_folder(songs, songs->count - 1))
        panel_paragraph(canvas, rows, 0, screen_style(app, canvas, ROLE_FAINT),
                        "No " SONG_EXTENSIONS " files here.");
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    Player *self = (Player *)mode;
    const AudioStatus status = audio_status(app->audio);
    Area room =
        panel_draw(canvas, panel_centred(screen_dialog_area(app), PANEL_WIDTH, PANEL_HEIGHT),
                   app->look.theme, "Music");
    const int gap = room.height >= LEAST_ROWS_FOR_GAPS;
    draw_title(app, canvas, panel_take_rows(&room, 1), &status);
    panel_take_rows(&room, gap);
    draw_buttons(app, canvas, &room, &status);
    draw_volume(app, canvas, panel_take_rows(&room, 1), &status);
    panel_take_rows(&room, gap);
    Area line = panel_take_rows(&room, room.height > 2);
    put(app, canvas, &line, ROLE_FAINT, path_abbreviated(self->songs.folder.text).text);
    draw_songs(app, self, canvas, room);
}

static void release(App *app, Mode *mode)
{
    (void)app;
    song_list_free(&((Player *)mode)->songs);
}

bool player_open(App *app, const char *folder, Error *error)
{
    static const Hint hints[] = {{"open", NULL, K_ENTER},
                                 {"pause", NULL, ' '},
                                 {"stop", NULL, 's'},
                                 {"repeat", NULL, 'r'},
                                 {"mute", NULL, 'm'},
                                 {"louder", NULL, '+'},
                                 {"softer", NULL, '-'},
                                 {"notes", NULL, 'n'},
                                 {"type a path", NULL, 'o'},
                                 {"close", NULL, K_ESCAPE},
                                 {0}};
    static const ModeType type = {handle, draw, hints, release, .hides_cursor = true};
    if (app->mode && app->mode->type == &type)
        return folder ? show_folder((Player *)app->mode, folder, "", error)
                      : error_set(error, "choose a song first");
    Player *self = mode_open(app, &type, sizeof *self, error);
    if (!self)
        return false;
    const Path song = audio_status(app->audio).path;
    /* Even with no folder to show, the controls are of use. */
    return (!folder && song.text[0] && show_place_of(self, song, error)) ||
           show_folder(self, folder ? folder : ".", "", error);
}
