/*
 * The meaning of a colouring's marks, the bytes of history that it keeps for each dot.
 *
 *   age       0 if dead, otherwise one more than the generations lived, up to MARK_MAX
 *   trails    MARK_MAX while not dead, and then TRAIL_FADING less each generation
 *   colorize  SHADE_STEPS times a position on the theme's colour wheel, below HUE_STEPS, plus a
 *             position in a cycle of lighter and darker shades
 *   activity  MARK_CHANGED when the dot changes, and then less each frame; MARK_MAX at a reaction
 *   period    0 outside the oscillator, MARK_STATOR, or else from 1 for the longest period on
 */
#pragma once

enum { MARK_MAX = 255, MARK_CHANGED = 192, TRAIL_FADING = 4, HUE_STEPS = 24, SHADE_STEPS = 8 };
enum { MARK_STATOR = MARK_MAX };
