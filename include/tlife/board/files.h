/* A board's files: the one it came from, saving, and the recovery copy of unsaved work. */
#pragma once

#include "tlife/board/task.h"
#include "tlife/library/recovery.h"

/*
 * The file that the pattern was opened from or last saved to. Its path is empty if there is none.
 * Undoing an open brings back the file of the pattern before.
 */
const SourceFile *board_source_file(const Board *board);
/* Gives the pattern that is now on the board a file, or with an empty path none. */
void board_set_source_file(Board *board, const SourceFile *source);
/* Whether closing the board or opening another pattern in it is worth a question. */
bool board_has_unsaved_work(const Board *board);

typedef struct {
    SourceFile target;
    Format format;
    /* Whether to save the starting pattern, rather than the current generation. */
    bool saves_start;
    /* The colours for an image format. */
    Palette palette;
    /*
     * Whether to write nothing, and set `was_refused`, if the file would lose anything. It is for
     * writing `target` back in the format that it was read in.
     */
    bool refuses_loss;
    /* Filled in by the save. */
    bool was_refused;
    Warnings warnings;
} SaveRequest;

/*
 * Saves in the background. A remote board first downloads the cells from its host. The data of the
 * completion is a SaveRequest.
 */
bool board_save(Board *board, const SaveRequest *request, Completion completion, Error *error);
/* Whether a remote board's save is in progress, which closing the board would lose. */
bool board_is_saving_download(const Board *board);
/* Tells the board that a file, given by its path_file_id(), is gone, so what it held is unsaved. */
bool board_forget_file(Board *board, uint64_t file_id, Error *error);

/*
 * Call this once the work in `slot` has been loaded. A board that autosaves takes the slot over as
 * its own recovery copy. Any other board leaves the slot, and its files, to the caller.
 */
void board_adopt_recovery_slot(Board *board, RecoverySlot *slot);
/*
 * For when a signal ends the program: cancels the tasks, and writes a recovery copy of any unsaved
 * work that board_close() will then leave on disk.
 */
bool board_keep_unsaved_work(Board *board, Error *error);
