/* A board whose world is a host's. It is shared by remote*.c, and private to them. */
#pragma once

#include "board_internal.h"

#include "tlife/base/background_job.h"

/* What runs a remote board's oldest task. */
typedef struct {
    BackgroundJob job;
    WakePipe job_done;
    /* Whether the session's download is for the task, rather than for a save. */
    bool has_download;
    /* While the job runs, only its thread touches these. `download` is NULL if none is needed. */
    Task *task;
    const Download *download;
    Document document;
} TaskWorker;

typedef struct {
    Board board;
    Guest *guest;
    /* The `frame_count` of the guest state when its snapshot was last copied. */
    uint64_t frames_seen;
    /* When the host's pointer stops counting as moving. */
    Nanoseconds pointer_rests_at;
    /* Whether the view followed the host's before the tour made it do so. */
    bool followed_before_tour;
    TaskWorker worker;
    /* The save in progress. These mean nothing unless guest_is_saving(). */
    SaveRequest save;
    Completion save_completion;
} RemoteBoard;

extern const BoardType remote_board_type;

/* NULL if the board is local. Like strchr(), it drops the const. */
static inline RemoteBoard *as_remote(const Board *board)
{
    return board->type == &remote_board_type ? (RemoteBoard *)board : NULL;
}

static inline GuestSession *session_of(const Board *board)
{
    return guest_session(as_remote(board)->guest);
}

static inline const GuestState *state_of(const Board *board)
{
    return guest_session_state(session_of(board));
}

/* remote_tasks.c */

void remote_start_task(Board *board, Task *task);
/* Whether remote_advance_tasks() has something to do that no descriptor will announce. */
bool remote_tasks_are_due(const RemoteBoard *remote);
/* Starts and finishes what it can, without waiting. */
void remote_advance_tasks(RemoteBoard *remote);
/* Ends all the tasks as cancelled. */
void remote_drop_tasks(RemoteBoard *remote);

/* remote_view.c */

/* Takes in the host's colouring, pointer and tour. */
void remote_watch_host(RemoteBoard *remote);
/* Call this for the first frame. A scale that the guest has asked for themselves is kept. */
void remote_start_from_host_view(Board *board);
void remote_view_changed(Board *board);
