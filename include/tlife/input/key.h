/* The names of keys, as help shows them and `bind` reads them. */
#pragma once

#include "tlife/base/error.h"
#include "tlife/input/event.h"

#define KEY_INTERRUPT (KEY_WITH_CTRL | 'c')

typedef struct {
    char text[32];
} KeyText;

/* "q", "Space", "Shift-Left", "Ctrl-R", "F5". */
KeyText key_text(Key key);
/* Reads those, named keys in any case, and also "S-Left", "C-r" and "Ctrl+R". */
bool key_parse(const char *text, Key *key, Error *error);
/* Whether it types a character. */
bool key_is_text(Key key);
