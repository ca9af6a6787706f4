/* The changes that guests who may draw ask the host to make to the board. */
#pragma once

#include "tlife/net/game.h"
#include "tlife/world/edit.h"

/* Cells to paste at their own position. The clip has no rule: its states are those of the game. */
typedef struct {
    Clip clip;
    PasteMode mode;
} Stamp;

/* Fails with the reason if the stamp is past the limits of the protocol. */
bool stamp_check_size(const Stamp *stamp, Error *error);

/* Stands for one guest until they leave. */
typedef struct {
    /* Below MAX_GUESTS. A later guest may get the same slot, but never the same serial number. */
    size_t slot;
    uint64_t serial;
} Author;

typedef enum {
    GUEST_EDIT_STROKE,
    GUEST_EDIT_STAMP,
    /* Takes back the author's last stroke or stamp. */
    GUEST_EDIT_UNDO,
} GuestEditKind;

/* The fields that its kind does not use are zero. Its owner calls clip_free() on `stamp.clip`. */
typedef struct {
    GuestEditKind kind;
    Author author;
    Stroke stroke;
    Stamp stamp;
} GuestEdit;
