/* The editor as its terminal sees it: events in, a canvas out. It never blocks for long. */
#pragma once

#include "tlife/base/clock.h"
#include "tlife/input/event.h"
#include "tlife/view/canvas.h"

#include <poll.h>

typedef struct App App;

enum { APP_MAX_WATCHES = 8 };

void app_resize(App *app, int width, int height);
void app_handle(App *app, const Event *event);

/* Fills in the descriptors that should end a poll(), and returns how many. */
size_t app_watch(const App *app, struct pollfd watches[APP_MAX_WATCHES]);
/* When app_service() is next due without any of them being ready; NEVER while it is idle. */
Nanoseconds app_deadline(const App *app);
/* Takes in whatever has happened. Call it after every poll(), before handling events. */
void app_service(App *app, Nanoseconds now);
/* Paints the whole canvas. Call it once a turn, after the events. */
void app_draw(App *app, Canvas *canvas);

/* Text for the system clipboard, handed over once for free(); else NULL. */
char *app_take_clipboard(App *app);
/* Whether the user has quit. */
bool app_is_finished(const App *app);
