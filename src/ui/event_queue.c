/* A queue of input events. */
#include "event_queue.h"

#include "tlife/base/memory.h"

#include <stdlib.h>
#include <string.h>

static void free_event(const Event *event)
{
    if (event->kind == EVENT_PASTE)
        free((char *)event->paste.bytes);
}

void event_queue_add(EventQueue *queue, const Event *event)
{
    Event *events = memory_grow(queue->events, &queue->capacity, queue->count + 1, sizeof *event);
    if (!events)
        return;
    queue->events = events;
    Event *copy = &events[queue->count++];
    *copy = *event;
    if (event->kind == EVENT_PASTE && event->paste.bytes) {
        char *bytes = memory_alloc(event->paste.length, 1);
        copy->paste.bytes = bytes ? memcpy(bytes, event->paste.bytes, event->paste.length) : NULL;
    }
}

bool event_queue_is_empty(const EventQueue *queue)
{
    return queue->first == queue->count;
}

void event_queue_handle_next(EventQueue *queue, EventHandler *handler, void *context)
{
    const Event event = queue->events[queue->first++];
    if (event_queue_is_empty(queue))
        event_queue_clear(queue);
    handler(context, &event);
    free_event(&event);
}

void event_queue_clear(EventQueue *queue)
{
    for (size_t i = queue->first; i < queue->count; i++)
        free_event(&queue->events[i]);
    free(queue->events);
    *queue = (EventQueue){0};
}
