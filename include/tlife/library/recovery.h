/*
 * Where unsaved work is kept against a crash: $XDG_STATE_HOME/tlife/unsaved-ID.grd.
 *
 * Each running editor has a slot of its own, which it holds by a lock that the system drops when
 * the process ends, however that happens. A slot with work in it and no lock is an orphan.
 */
#pragma once

#include "tlife/base/path.h"
#include "tlife/format/format.h"

/* Start it zeroed, which holds nothing. */
typedef struct {
    bool is_held;
    int lock;
    /* The path of its files, without their endings. */
    Path stem;
} RecoverySlot;

/* The board, and the drawing that it has run on from; that has no cells if it is not wanted. */
typedef struct {
    Document present, start;
} UnsavedWork;

void unsaved_work_free(UnsavedWork *work);

/* Takes a slot if none is held yet. */
bool recovery_write(RecoverySlot *slot, const UnsavedWork *work, Report report);
/* Whatever the result, end with unsaved_work_free(). */
bool recovery_read(const RecoverySlot *slot, UnsavedWork *work, Report report);
/* Both let go of the slot, if it is held. The first leaves its files, as an orphan. */
void recovery_abandon(RecoverySlot *slot);
void recovery_discard(RecoverySlot *slot);

/* Counts the orphans, and unless `newest` is NULL takes hold of the newest. */
size_t recovery_find_orphans(RecoverySlot *newest);
