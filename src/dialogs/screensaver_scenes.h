/* The scenes that the screensaver shows, and the order that they come in. */
#pragma once

#include "tlife/world/world.h"

typedef struct {
    /* A showpiece from the built-in library, or NULL for a soup. */
    const char *pattern;
    /* A soup's rule and density, and its side. With a side of 0 it fills the grid. */
    const char *rule;
    double density;
    int side;
    /* The longest that it is shown, since many scenes never settle. */
    int seconds;
} ScreensaverScene;

/* The scene at `index`, from 0. None is repeated until all the others have been shown. */
const ScreensaverScene *screensaver_scene_at(uint64_t seed, uint64_t index);
/* Loads a scene into `boundary`, and starts play. A soup covers `area` along any unbounded side. */
bool screensaver_scene_play(const ScreensaverScene *scene, const Boundary *boundary, Rect area,
                            World *world, Error *error);
