/*
 * Catagolue's names for objects: "xs4_33" is a still life of 4 cells, "xp2_7" an oscillator of
 * period 2 and "xq4_153" a spaceship of period 4. What follows the prefix spells the cells, in the
 * phase and orientation that spell shortest.
 */
#pragma once

#include "tlife/life/pattern.h"
#include "tlife/life/rule.h"

/* An object that takes more letters than this is only "ov_s", "ov_p" or "ov_q" and its number. */
enum { APGCODE_LONGEST_SPELLING = 1280 };

/* What is counted in place of an object or a soup that could not be classified. */
#define APGCODE_UNCLASSIFIED "PATHOLOGICAL"
#define APGCODE_EXPLOSIVE "zz_EXPLOSIVE"

typedef struct {
    char text[APGCODE_LONGEST_SPELLING + 32];
} Apgcode;

/* Whether it begins as an apgcode does. It may yet be malformed, or of a kind with no cells. */
bool apgcode_is_meant(const char *text);
/* The cells, centred. A code with states above 1 needs a Generations rule that has them. */
Pattern *apgcode_read(const char *code, const Rule *rule, Error *error);
