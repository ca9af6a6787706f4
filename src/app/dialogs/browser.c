/* Chooses among saved grids, the library and folders of files, with search and a preview. */
#include "dialogs.h"
#include "preview.h"

#include "../commands/commands.h"

#include "tlife/base/memory.h"
#include "tlife/base/suggest.h"
#include "tlife/base/text.h"
#include "tlife/view/panel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PANEL_WIDTH = 130, PANEL_HEIGHT = 40, SUMMARY_ROWS = 3, LEAST_WIDTH_FOR_PREVIEW = 56 };

typedef struct {
    Mode mode;
    const Command *command;
    LineEdit edit;
    Listing listing;
    /* Places in `listing` of the entries that match, best first. */
    size_t *matches;
    ListCursor list;
    /* Whether the choice was made in the list, and not by the search. */
    bool has_moved;
    /* A question has been over it, which may have deleted a grid. */
    bool is_stale;
    Preview *preview;
} Browser;

static const LibraryEntry *entry_at(const Browser *self, size_t index)
{
    return index < self->list.count ? &self->listing.entries[self->matches[index]] : NULL;
}

/* What Enter would open: the text itself where that is a path, a whole name or nothing listed. */
static void choice(const Browser *self, char source[LINE_SIZE])
{
    const LibraryEntry *entry = entry_at(self, self->list.chosen);
    const char *typed = self->edit.text;
    const bool is_exact =
        strchr(typed, '/') || (path_exists(typed) && !path_is_folder(typed)) ||
        (entry && entry->location <= LOCATION_BUILT_IN && names_match(entry->name, typed));
    if (!entry || (is_exact && !self->has_moved))
        text_copy(source, LINE_SIZE, typed);
    else if (entry->path)
        text_copy(source, LINE_SIZE, entry->path);
    else
        snprintf(source, LINE_SIZE, "%s%s", BUILT_IN_PREFIX, entry->name);
}

typedef enum { RANK_WHOLE_NAME, RANK_IN_NAME, RANK_ELSEWHERE, RANK_NONE } Rank;

static Rank rank_of(const LibraryEntry *entry, const char *query)
{
    if (names_match(entry->name, query))
        return RANK_WHOLE_NAME;
    if (name_contains(entry->name, query))
        return RANK_IN_NAME;
    return library_entry_matches(entry, query) ? RANK_ELSEWHERE : RANK_NONE;
}

static void search(Browser *self)
{
    self->list.count = 0;
    for (Rank rank = RANK_WHOLE_NAME; rank < RANK_NONE; rank++)
        for (size_t i = 0; i < self->listing.count; i++)
            if (rank_of(&self->listing.entries[i], self->edit.text) == rank)
                self->matches[self->list.count++] = i;
    list_move(&self->list, 0);
}

static bool relist(Browser *self, Error *error)
{
    Listing listing;
    if (!library_list(LOCATION_ALL, &listing, error))
        return false;
    size_t *matches = memory_alloc(listing.count, sizeof *matches);
    if (!matches) {
        listing_free(&listing);
        return error_no_memory(error);
    }
    listing_free(&self->listing);
    free(self->matches);
    self->listing = listing;
    self->matches = matches;
    search(self);
    return true;
}

static void accept(App *app, Browser *self)
{
    char source[LINE_SIZE];
    const char *name = self->command->name;
    choice(self, source);
    recall_add(&app->recall, self->edit.prompt, self->edit.text);
    mode_close(app);
    if (source[0])
        app_command(app, "%s %s", name, source);
}

static void delete_chosen(App *app, Browser *self)
{
    const LibraryEntry *entry = entry_at(self, self->list.chosen);
    self->is_stale = true;
    if (entry && entry->location == LOCATION_SAVED)
        app_command(app, "delete %s", entry->path);
    else
        message_say(app, "Only saved grids can be deleted here.");
}

static void refresh(App *app, Browser *self)
{
    Error error;
    if (self->is_stale && !relist(self, &error))
        message_fail(app, &error);
    self->is_stale = false;
}

static void handle(App *app, Mode *mode, const Event *event)
{
    Browser *self = (Browser *)mode;
    const Key key = event_key(event);
    const bool is_click = key_is_click(key);
    const int64_t distance = is_click ? (int64_t)(key - K_ITEM) - (int64_t)self->list.chosen
                                      : list_key_distance(key, self->list.rows);
    refresh(app, self);
    if (key == K_ENTER || (is_click && distance == 0 && self->has_moved)) {
        accept(app, self);
    } else if (key == K_DELETE && !self->edit.text[self->edit.caret]) {
        delete_chosen(app, self);
    } else if (distance || is_click) {
        list_move(&self->list, distance);
        self->has_moved = true;
    } else if (line_edit_handle(app, &self->edit, event)) {
        self->list.chosen = 0;
        self->has_moved = false;
        search(self);
    }
}

static void service(App *app, Mode *mode)
{
    refresh(app, (Browser *)mode);
    preview_service(((Browser *)mode)->preview);
}

enum { KIND_SIZE = 64 };

/* Grids of one name differ in their rule. */
static const char *kind_of(const LibraryEntry *entry, char text[KIND_SIZE])
{
    if (entry->location == LOCATION_BUILT_IN)
        return entry->group;
    snprintf(text, KIND_SIZE, "%s %.40s", library_location_name(entry->location),
             entry->location == LOCATION_SAVED ? entry->group : "");
    return text;
}

static void draw_entries(App *app, Browser *self, Canvas *canvas, Area rows)
{
    self->list.rows = rows.height;
    list_move(&self->list, 0);
    panel_scrollbar(canvas, (Area){rows.x, rows.y, rows.width - 1, rows.height}, app->look.theme,
                    self->list.top, self->list.count);
    if (self->list.count == 0)
        panel_paragraph(canvas, rows, 0, screen_style(app, canvas, ROLE_FAINT),
                        "Nothing listed matches. Enter opens what you typed.");
    const int name_width = rows.width * 3 / 5;
    for (size_t i = self->list.top; i < self->list.count && rows.height > 0; i++) {
        const LibraryEntry *entry = entry_at(self, i);
        const Area line = panel_take_rows(&rows, 1);
        const bool is_chosen = i == self->list.chosen;
        const Style style = screen_style(app, canvas, is_chosen ? ROLE_CHOSEN : ROLE_TEXT);
        char kind[KIND_SIZE];
        canvas_fill(canvas, line, ' ', style);
        canvas_text(canvas, line.x, line.y, name_width, style, entry->name);
        canvas_text(canvas, line.x + name_width + 1, line.y, line.width - name_width - 1,
                    is_chosen ? style : screen_style(app, canvas, ROLE_FAINT),
                    kind_of(entry, kind));
        hotspot_add(app, (Hotspot){line, K_ITEM + (Key)i, NULL});
    }
}

static void draw(App *app, Mode *mode, Canvas *canvas)
{
    Browser *self = (Browser *)mode;
    Area room =
        panel_draw(canvas, panel_centred(screen_dialog_area(app), PANEL_WIDTH, PANEL_HEIGHT),
                   app->look.theme, self->command->run == cmd_open ? "Open" : "Stamp");
    const Area line = panel_take_rows(&room, 1);
    const int used = canvas_text(canvas, line.x, line.y, line.height * line.width / 2,
                                 screen_style(app, canvas, ROLE_KEY), "Search, or a path: ");
    line_edit_draw(&self->edit, canvas,
                   (Area){line.x + used, line.y, line.width - used, line.height},
                   screen_style(app, canvas, ROLE_TEXT), true);
    line_edit_draw_choices(app, &self->edit, canvas, panel_take_rows(&room, room.height > 4));

    const LibraryEntry *entry = entry_at(self, self->list.chosen);
    Area rows = panel_take_rows(&room, room.height - (room.height > 10 ? SUMMARY_ROWS : 0));
    if (entry)
        panel_paragraph(canvas, room, 0, screen_style(app, canvas, ROLE_TEXT),
                        entry->path ? path_abbreviated(entry->path).text : entry->summary);
    if (rows.width >= LEAST_WIDTH_FOR_PREVIEW) {
        const int list_width = MIN(rows.width / 2, 44);
        char source[LINE_SIZE];
        choice(self, source);
        /* A device or a pipe is not to be read before Enter says so. */
        preview_show(self->preview, entry || path_is_file(source) ? source : "");
        preview_draw(
            self->preview, app, canvas,
            (Area){rows.x + list_width + 2, rows.y, rows.width - list_width - 2, rows.height});
        rows.width = list_width;
    }
    draw_entries(app, self, canvas, rows);
}

static void release(App *app, Mode *mode)
{
    (void)app;
    Browser *self = (Browser *)mode;
    preview_destroy(self->preview);
    listing_free(&self->listing);
    line_edit_free(&self->edit);
    free(self->matches);
}

bool browser_open(App *app, const Command *command, Error *error)
{
    static const Hint hints[] = {{"choose", NULL, K_ENTER},  {"next", NULL, K_DOWN},
                                 {"complete", NULL, K_TAB},  {"a saved grid", NULL, K_DELETE},
                                 {"cancel", NULL, K_ESCAPE}, {0}};
    static const ModeType type = {handle, draw, hints, release, .service = service};
    Browser *self = mode_open(app, &type, sizeof *self, error);
    if (!self)
        return false;
    self->command = self->edit.command = command;
    self->edit.prompt = "Pattern";
    self->preview = preview_create(error);
    if (!self->preview || !relist(self, error)) {
        mode_close(app);
        return false;
    }
    self->mode.descriptor = preview_descriptor(self->preview);
    return true;
}
