/* Events that are waiting to be handled, oldest first. */
#pragma once

#include "tlife/input/event.h"

#include <stdbool.h>

/* Start it zeroed. It owns a copy of the bytes of each paste. */
typedef struct {
    Event *events;
    size_t first, count, capacity;
} EventQueue;

/* If memory runs out, the event is lost, or a paste is marked as too large. */
void event_queue_add(EventQueue *queue, const Event *event);
bool event_queue_is_empty(const EventQueue *queue);
/* Removes the oldest event and passes it to `handler`. The queue must not be empty. */
void event_queue_handle_next(EventQueue *queue, EventHandler *handler, void *context);
/* Drops the events, and frees the memory. */
void event_queue_clear(EventQueue *queue);
