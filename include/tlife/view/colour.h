/* The colours 16 to 255 of xterm: a cube with six levels of red, green and blue, and 24 greys. */
#pragma once

#include "tlife/life/palette.h"
#include "tlife/view/canvas.h"

/* The value of `colour`, which is at least 16, as 0xRRGGBB. */
uint32_t colour_rgb(int colour);
/*
 * Makes a colour of the cube `steps` levels lighter, or darker if `steps` is negative. It stops
 * before the luminance leaves the range from `darkest` to `lightest`. Other colours are unchanged.
 */
int16_t colour_shade(int16_t colour, int steps, int darkest, int lightest);
/* The display's nearest colour to `colour`, which is 0xRRGGBB. The display must have colours. */
int16_t nearest_display_colour(uint32_t colour, Display display);
