/* What a guest sees of the host's cursor, selection and tour. For other boards these do nothing. */
#pragma once

#include "tlife/screen/screen.h"
#include "tlife/view/scene.h"

void host_pointer_add_to_scene(const Board *board, Scene *scene);
/* Draws the host's name beside their cursor, while that is moving. */
void host_pointer_draw_name(const Screen *screen, const Board *board, const Viewport *viewport);
