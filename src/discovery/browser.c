/* Keeps what the daemon's thread has seen, for the owner to collect. */
#include "tlife/discovery/browser.h"

#include "daemon_thread.h"
#include "sightings.h"

#include "tlife/base/memory.h"

#include <string.h>

struct GameBrowser {
    DaemonThread thread;
    /* The thread's lock guards this. */
    SeenGame seen[MAX_SIGHTINGS];
};

static void on_sighting(void *context, size_t slot, const Sighting *sighting)
{
    GameBrowser *browser = context;
    const SeenGame seen = sighting_read(sighting);
    pthread_mutex_lock(&browser->thread.lock);
    browser->seen[slot] = seen;
    pthread_mutex_unlock(&browser->thread.lock);
    wake_pipe_signal(&browser->thread.to_owner);
}

static bool begin(DaemonThread *thread, Error *error)
{
    GameBrowser *browser = (GameBrowser *)thread;
    pthread_mutex_lock(&thread->lock);
    memset(browser->seen, 0, sizeof browser->seen);
    pthread_mutex_unlock(&thread->lock);
    return daemon_browse(thread->daemon, on_sighting, browser, error);
}

GameBrowser *game_browser_open(Error *error)
{
    static const DaemonWork work = {.begin = begin};
    GameBrowser *browser = memory_new(sizeof *browser, error);
    return browser && daemon_thread_start(&browser->thread, &work, error) ? browser : NULL;
}

void game_browser_close(GameBrowser *browser)
{
    if (browser)
        daemon_thread_stop(&browser->thread);
}

int game_browser_descriptor(const GameBrowser *browser)
{
    return browser->thread.to_owner.readable;
}

bool game_browser_collect(GameBrowser *browser, NearbyGames *list, Error *error)
{
    const bool is_connected = daemon_thread_check(&browser->thread, error);
    pthread_mutex_lock(&browser->thread.lock);
    nearby_games_update(list, browser->seen, is_connected ? MAX_SIGHTINGS : 0);
    pthread_mutex_unlock(&browser->thread.lock);
    return is_connected;
}
