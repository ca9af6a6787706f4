/* Keeps a copy of unsaved work on disk, a few seconds behind the edits. */
#pragma once

#include "tlife/app/app.h"
#include "tlife/base/background_job.h"
#include "tlife/library/recovery.h"

typedef enum { AUTOSAVE_IDLE, AUTOSAVE_FETCHING, AUTOSAVE_WRITING } AutosavePhase;

/* Start it zeroed. */
typedef struct {
    AutosavePhase phase;
    /* Of the copy that is on disk or on its way; 0 if there is none. */
    uint64_t revision;
    /* When the next copy is due, or 0; and the least pause after the last, which was slow. */
    Nanoseconds due, pause;
    bool has_failed;

    /* A large board takes long to write, so a thread does it, and meanwhile owns these. */
    BackgroundJob writer;
    RecoverySlot slot;
    UnsavedWork work;
    Nanoseconds began;
    Error error;
    bool succeeded;
    WakePipe wake_pipe;
} Autosave;

void autosave_service(App *app);
Nanoseconds autosave_deadline(const App *app);
/* -1 unless a copy is being written. */
int autosave_descriptor(const App *app);
/* Removes the copy, unless app_rescue() has left it for the next start. */
void autosave_end(App *app);
void autosave_mention_orphans(App *app);
/* Goes on in the slot of an orphan whose work is now on the board. */
void autosave_adopt(App *app, RecoverySlot *orphan);
