/* The screensaver: one scene after another in the whole window, until a key quits the editor. */
#pragma once

#include "tlife/dialogs/dialogs.h"

/* What the user has chosen. The screensaver varies whatever is left zero. */
typedef struct {
    /* Whether the first scene is the pattern that is on the board already. */
    bool starts_with_board;
    /* Whether every scene has the rule, the scale, or the colouring that the board has now. */
    bool keeps_rule, keeps_scale, keeps_colouring;
    /* The kind of boundary, if `has_boundary`, and the size. The default is a torus the window's
     * size. */
    bool has_boundary;
    Boundary boundary;
    double density;
    /* Decides the order of the scenes. */
    uint64_t seed;
} ScreensaverOptions;

/* It takes over the settings and the current board for good, since closing it quits. */
bool screensaver_open(DialogStack *stack, const ScreensaverOptions *options, Error *error);
