/* Starting a hosted game, which both `tlife host` and the `host` command do. */
#pragma once

#include "tlife/editor/editor.h"
#include "tlife/net/host.h"

/*
 * Opens the current board to guests, and adds messages that tell how they can join. Takes over
 * `host`, even if it fails.
 */
bool editor_start_hosting(Editor *editor, Host *host, Error *error);
