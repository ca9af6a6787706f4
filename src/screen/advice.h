/* What the message line says about the state of the board when there is no message. */
#pragma once

#include "tlife/editor/editor.h"

/* Adds a sentence or two to `text`, or nothing if the board needs no explaining. */
void advice_compose(const Editor *editor, Buffer *text);
