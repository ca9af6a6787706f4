/* The handlers that the command table names, by the file that holds them. */
#pragma once

#include "../editor.h"

#include "tlife/library/pattern_name.h"

/* play.c */
Handler cmd_play_pause, cmd_play, cmd_pause, cmd_stop, cmd_step, cmd_back, cmd_goto, cmd_auto_pause;

/* speed.c */
Handler cmd_faster, cmd_slower, cmd_delay;
void speed_set(App *app, Pace pace);

/* undo.c */
Handler cmd_revert, cmd_undo, cmd_redo;

/* world.c */
Handler cmd_rule, cmd_boundary, cmd_size, cmd_clear, cmd_engine, cmd_history;

/* chance.c */
Handler cmd_random, cmd_density, cmd_init, cmd_rain, cmd_interval;
/* Tells the world of `app->rain`, falling on what is in sight. */
bool rain_update(App *app, Error *error);

/* draw.c */
Handler cmd_left, cmd_right, cmd_up, cmd_down, cmd_cursor, cmd_toggle, cmd_pen, cmd_ink;
/* Goes on with the stroke that the last toggle began. */
bool draw_stroke(App *app, Point from, Point to, Error *error);

/* select.c */
Handler cmd_select, cmd_shrink, cmd_erase, cmd_crop, cmd_invert, cmd_fill, cmd_line, cmd_rectangle,
    cmd_flip, cmd_rotate, cmd_advance;
void selection_begin(App *app);
void selection_set(App *app, Rect area);
/* Fails, saying how to select, if nothing is selected. */
bool selection_require(const App *app, Error *error);

/* clipboard.c */
Handler cmd_copy, cmd_cut, cmd_move, cmd_paste;

/* stamp.c */
Handler cmd_stamp;
/* Text that was pasted into the terminal. */
bool paste_text(App *app, Paste paste, Error *error);

/* paste.c */
Handler cmd_place, cmd_paste_mode;
bool paste_transform(App *app, Symmetry symmetry, Error *error);
bool paste_advance(App *app, uint64_t generations, Error *error);

/* open.c */
Handler cmd_open, cmd_seed;
/* Lets go of all that belonged to the pattern before, and shows the new one. */
void open_welcome(App *app, const SourceFile *origin);

/* delete.c */
Handler cmd_delete;

/* recover.c */
Handler cmd_recover;

/* save.c */
Handler cmd_save, cmd_save_start, cmd_save_now;

/* quit.c */
Handler cmd_quit;

/* about.c */
Handler cmd_info, cmd_name, cmd_comment;

/* identify.c */
Handler cmd_identify;

/* view.c */
Handler cmd_zoom_in, cmd_zoom_out, cmd_scale, cmd_fit, cmd_keep_fitting, cmd_centre, cmd_page,
    cmd_grid, cmd_sharp, cmd_neighbours, cmd_graph, cmd_colouring, cmd_colorize, cmd_theme;
void view_zoom(App *app, int scale, Point anchor);

/* sound.c */
Handler cmd_sound, cmd_music, cmd_music_play, cmd_music_pause, cmd_music_stop, cmd_music_repeat,
    cmd_music_mute, cmd_volume;

/* general.c */
Handler cmd_command, cmd_set, cmd_bind, cmd_unbind, cmd_messages;

/* ../dialogs/help.c and tour.c */
Handler cmd_help, cmd_tour;
