/* Colour themes: what each part of the screen looks like at 256, 8 or no colours. */
#pragma once

#include "tlife/life/palette.h"
#include "tlife/view/canvas.h"

typedef struct Theme Theme;

/* The parts of the screen other than the cells, whose colours are private to view/. */
typedef enum {
    ROLE_TEXT,
    ROLE_FAINT,
    ROLE_TITLE,
    ROLE_KEY,
    ROLE_FRAME,
    ROLE_CHOSEN,
    ROLE_GOOD,
    ROLE_WARNING,
    ROLE_ERROR,
    ROLE_GRAPH,
    /* The name beside a scene's second cursor. */
    ROLE_SECOND_CURSOR,
    ROLE_STATUS,
    ROLE_STATUS_STRONG,
    ROLE_STATUS_PLAYING,
    ROLE_STATUS_PAUSED,
    ROLE_COUNT,
} Role;

/* Returns NULL if `index` is past the last theme. Theme 0 is the default. */
const Theme *theme_at(size_t index);
/* Finds a theme by name, ignoring case. On failure returns NULL; the error lists the themes. */
const Theme *theme_find(const char *name, Error *error);
const char *theme_name(const Theme *theme);
Style theme_style(const Theme *theme, Display display, Role role);
/* The theme's colours for exported PNG and GIF images. */
Palette theme_palette(const Theme *theme);
