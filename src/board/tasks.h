/* What local and remote boards need of their queue of tasks, beyond tlife/board/task.h. */
#pragma once

#include "board_internal.h"

void tasks_append(Board *board, Task *task);
/*
 * Calls the completion of the oldest task with the outcome in its job, and frees the task. If
 * `is_closing`, it counts as cancelled.
 */
void tasks_finish_oldest(Board *board, bool is_closing);
/* When the oldest task will next change how it is shown, or NEVER. */
Nanoseconds tasks_deadline(const Board *board);
/* These two do for the tasks what board_activity() and board_cancel() do. */
Activity tasks_activity(const Board *board);
bool tasks_cancel(Board *board);
bool task_do_nothing(Task *task, World *world, Error *error);
