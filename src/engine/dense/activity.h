/*
 * Which blocks a pass may leave out.
 *
 * A pass overwrites the page of two passes ago, and notes the blocks that come out different. If
 * none around a block did, the next pass would read there what it read two passes ago, and write
 * what the back page holds already. So while passes are equally deep, everything whose period
 * divides twice their depth costs nothing. When the depth changes, only empty space stays asleep.
 */
#pragma once

#include "grid.h"

typedef struct {
    /* What came out different in the last pass, or is coming out so in this one. */
    BlockSet changed;
    /* What was changed other than by a pass of the present depth. It stays awake for two. */
    BlockSet disturbed;
    bool is_disturbed;
    /* What the present pass has to compute. */
    BlockSet awake;
} Activity;

uint128 activity_bytes(const Grid *grid);
/* All asleep. activity_free() follows, even if this fails. */
bool activity_init(Activity *activity, const Grid *grid);
void activity_free(Activity *activity);

void activity_disturb(Activity *activity, Rect blocks);
/* Forgets all periods: disturbs what has cells on either page. */
void activity_disturb_occupied(Activity *activity, const Grid *grid);

/* Works out `awake` and empties `changed`. Returns about how many are awake; 0 if none is. */
uint64_t activity_begin_pass(Activity *activity, const Grid *grid);
void activity_end_pass(Activity *activity);
