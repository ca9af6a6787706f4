/* The handlers that the command table names, listed by the file that holds them. */
#pragma once

#include "tlife/commands/command.h"

/* play.c */
CommandHandler cmd_play_pause, cmd_play, cmd_pause, cmd_stop, cmd_auto_pause;
/* jump.c */
CommandHandler cmd_step, cmd_back, cmd_goto;
/* speed.c */
CommandHandler cmd_faster, cmd_slower, cmd_speed, cmd_delay, cmd_stride;
/* undo.c */
CommandHandler cmd_revert, cmd_undo, cmd_redo, cmd_clear;
/* rule_and_grid.c */
CommandHandler cmd_rule, cmd_transitions, cmd_boundary, cmd_size;
/* engine.c */
CommandHandler cmd_engine, cmd_history;
/* random.c */
CommandHandler cmd_random, cmd_density, cmd_init, cmd_rain, cmd_interval;
/* cursor.c */
CommandHandler cmd_left, cmd_right, cmd_up, cmd_down, cmd_page, cmd_cursor;
/* draw.c */
CommandHandler cmd_toggle, cmd_pen, cmd_ink, cmd_palette;
/* select.c */
CommandHandler cmd_select;
/* edit_selection.c */
CommandHandler cmd_shrink, cmd_erase, cmd_crop, cmd_invert, cmd_fill, cmd_line, cmd_rectangle,
    cmd_flip, cmd_rotate, cmd_advance;
/* large_edits.c */
CommandHandler cmd_shift, cmd_tile, cmd_flood_fill, cmd_text, cmd_symmetry;
Completer complete_symmetry;
/* comments.c */
CommandHandler cmd_edit_comment, cmd_insert_comment, cmd_remove_comment;
/* clipboard.c */
CommandHandler cmd_copy, cmd_cut, cmd_move, cmd_paste;
/* stamp.c */
CommandHandler cmd_stamp;
/* floating.c */
CommandHandler cmd_place, cmd_paste_mode, cmd_rewind, cmd_last_stamp;
/* outcome.c */
CommandHandler cmd_outcome, cmd_next_placement, cmd_previous_placement;
/* open.c */
CommandHandler cmd_open, cmd_seed, cmd_tab_new;
/* tabs.c */
CommandHandler cmd_tab, cmd_tab_copy, cmd_tab_next, cmd_tab_previous, cmd_tab_move, cmd_tab_close,
    cmd_tabs, cmd_split, cmd_other_side;
/* save.c */
CommandHandler cmd_save, cmd_quick_save, cmd_save_start, cmd_save_now;
/* delete.c */
CommandHandler cmd_delete;
/* recover.c */
CommandHandler cmd_recover;
/* info.c */
CommandHandler cmd_info, cmd_name, cmd_comment;
/* identify.c */
CommandHandler cmd_identify;
/* find.c */
CommandHandler cmd_find, cmd_find_next, cmd_find_previous;
/* point.c */
CommandHandler cmd_object, cmd_select_object, cmd_object_names, cmd_ruler;
/* zoom.c */
CommandHandler cmd_zoom_in, cmd_zoom_out, cmd_scale, cmd_fit, cmd_keep_fitting, cmd_centre,
    cmd_minimap, cmd_next_activity;
/* track.c */
CommandHandler cmd_track;
/* places.c */
CommandHandler cmd_bookmark, cmd_go_to_bookmark, cmd_bookmarks, cmd_unbookmark, cmd_label,
    cmd_unlabel, cmd_labels;
/* census.c, census_open.c */
CommandHandler cmd_census, cmd_census_table, cmd_census_pause, cmd_census_save, cmd_census_open;
/* display.c */
CommandHandler cmd_grid, cmd_sharp, cmd_neighbours, cmd_graph, cmd_bars, cmd_colouring,
    cmd_colorize, cmd_activity, cmd_graphics, cmd_theme;
/* sound.c */
CommandHandler cmd_sound, cmd_music, cmd_music_play, cmd_music_pause, cmd_music_stop,
    cmd_music_repeat, cmd_music_mute, cmd_volume;
/* host.c */
CommandHandler cmd_host, cmd_invite;
/* chat.c */
CommandHandler cmd_chat, cmd_who, cmd_follow;
/* moderation.c */
CommandHandler cmd_mute, cmd_voice, cmd_admit, cmd_allow_new, cmd_allow, cmd_deny, cmd_kick,
    cmd_ban, cmd_unban, cmd_lock, cmd_unlock;
/* bind.c */
CommandHandler cmd_bind, cmd_unbind;
/* general.c */
CommandHandler cmd_help, cmd_tour, cmd_command, cmd_messages, cmd_quit;
/* script.c */
CommandHandler cmd_script;
