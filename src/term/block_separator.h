/*
 * Keeps block characters from leaving slivers behind in xterm.
 *
 * In fonts such as DejaVu Sans Mono, blocks and lines are a pixel wider than their place on the
 * screen. xterm clips a whole run of text and not each character, so that pixel is drawn on the
 * next character of the run, and stays there when the block is erased. Any control character ends
 * a run.
 */
#pragma once

#include "tlife/base/buffer.h"

/* Shift In, which selects the character set that is already in use. */
#define BLOCK_SEPARATOR '\017'

/* Appends `frame` to `to`, with BLOCK_SEPARATOR between each block and the text next to it. */
void separate_blocks(const Buffer *frame, Buffer *to);
