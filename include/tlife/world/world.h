/*
 * A universe as someone works on it: with undo, a starting position, and a sense of what is saved.
 * It belongs to one thread. A change that fails leaves it as it was.
 *
 * A `label` names a change in the messages of undo and redo, and must be a string literal.
 */
#pragma once

#include "tlife/world/random_cells.h"
#include "tlife/world/snapshot.h"
#include "tlife/world/universe.h"

typedef struct World World;

#define DEFAULT_HISTORY_BYTES ((uint64_t)256 << 20)

/* Takes over `universe`, even if it fails. Its cells are the start, saved in `file`. */
World *world_create(Universe *universe, uint64_t file, Error *error);
void world_destroy(World *world);
/* Hands the universe over to the caller. After that the world can only be destroyed. */
Universe *world_take_universe(World *world);

/* For reading. Valid until the next change. */
Universe *world_universe(const World *world);
uint64_t world_generation(const World *world);
/* All the cells, borrowed until the next change. Free of cost unless it has run since. */
const Pattern *world_cells(World *world, Error *error);
/* Fills in all but the sample. The snapshot gets its own reference to the rule. */
void world_describe(World *world, Snapshot *snapshot);
/* Something that the user should hear of once, such as why play stopped. False if nothing. */
bool world_take_notice(World *world, Error *notice);

/*
 * Files. `start` chooses the starting position rather than the present one; if the grid has shrunk
 * too far to hold that, it comes on the plane.
 */
bool world_document(World *world, bool start, Document *document, Error *error);
/* `file` is a path_file_id(), or 0 for what cannot be lost, such as a built-in pattern. */
void world_mark_saved(World *world, bool start, uint64_t file);
/* For when that file is gone or written over: what it held is unsaved again. */
void world_forget_saves(World *world, uint64_t file);

/* These stop play, set the starting position and reset the counter. */
bool world_load(World *world, const Document *document, bool is_saved, Error *error);
/* Keeps the rule and the boundary, and drops the name and the comments. */
bool world_restart(World *world, const Pattern *cells, const char *label, Error *error);
/* Goes back to the starting position, under the present rule and boundary. */
bool world_revert(World *world, Error *error);
/* Jumps to `later`, which counts as unsaved, as if the starting position had run on to there. */
bool world_resume(World *world, const Document *later, Error *error);

/* Keeps the cells that still have a place and a state. Stops play. */
bool world_set_rule_and_boundary(World *world, const Rule *rule, const Boundary *boundary,
                                 Error *error);
/* Either may be NULL, for none. */
bool world_annotate(World *world, const char *name, const char *comments, Error *error);
/* Replaces the cells of `area`. A NULL `label` makes it part of the edit before. */
bool world_patch(World *world, const Pattern *cells, Rect area, const char *label, Error *error);

/* Both stop play, and give the label of the change. */
bool world_undo(World *world, const char **label, Error *error);
bool world_redo(World *world, const char **label, Error *error);

/* A run is one change, however many calls of world_advance() it takes. */
bool world_play(World *world, Error *error);
void world_pause(World *world);
bool world_is_playing(const World *world);
/* Pauses, and starts the run of a step or a jump. */
bool world_begin_steps(World *world, Error *error);
/* As engine_step(). Play stops on a failure, and when no cell can ever live again. */
bool world_advance(World *world, uint64_t generations, const StepLimit *limit, Error *error);
/* Replays from a checkpoint to an earlier `generation`, or to the earliest that history holds. */
bool world_go_back(World *world, uint64_t generation, const CancelFlag *cancel, Error *error);

/* Settings, which undo leaves alone. */
bool world_set_rain(World *world, Rain rain, Error *error);
bool world_set_engine(World *world, EngineKind kind, Error *error);
/* Whether play stops when the board is first seen to repeat. */
bool world_auto_pauses(const World *world);
void world_set_auto_pause(World *world, bool is_on);
void world_set_history_budget(World *world, uint64_t bytes);
/* A new key for random cells; the sequence follows from the seed. */
uint64_t world_random_key(World *world, RandomUse use);
