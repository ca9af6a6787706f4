/*
 * What the files of this folder share while they work on one board. After a failure every later
 * result is meaningless but safe to use, so only the outermost function has to check for one.
 */
#pragma once

#include "tlife/cell_list/study_context.h"
#include "tlife/outcome/outcome.h"

typedef struct {
    const PartSurroundings *surroundings;
    const OutcomeOptions *options;
    /* The rule that is run. It is not the board's if that keeps trails, which never repeat. */
    Rule *rule;
    StudyContext study;
    /* It is made when the first name is needed. */
    ObjectNames *names;
    /* A proof may run for this many generations, however many cells there are. */
    uint64_t least_generations;
    /* All that has been done so far, in the units of FateOptions. */
    Population work;
    bool has_error;
    Error error;
} OutcomeContext;

/* Chooses the rule that suits the board and `part`. Always call context_close() afterwards. */
void context_open(OutcomeContext *context, const PartSurroundings *surroundings,
                  const Pattern *part, const OutcomeOptions *options);
/* Returns false, and sets the error, if anything has failed or the work was cancelled. */
bool context_close(OutcomeContext *context, Error *error);
bool context_is_ok(const OutcomeContext *context);
/* Records the result of a call that was given `context->error`, and returns it. */
bool context_check(OutcomeContext *context, bool succeeded);

/* Returns `cells` or, if that is NULL, records that memory ran out and returns an empty pattern. */
Pattern *context_keep(OutcomeContext *context, Pattern *cells);
/* Replaces *cells by their combination with `other`. */
void context_combine(OutcomeContext *context, Pattern **cells, const Pattern *other, Combine how);
/* Whether `whole` has a cell wherever `part` has one. */
bool context_contains(OutcomeContext *context, const Pattern *whole, const Pattern *part);
/* Returns cells of the board's rule in the states of the rule that is run. */
Pattern *context_convert(OutcomeContext *context, const Pattern *cells);
/* Returns NULL after a failure. */
Engine *context_create_engine(OutcomeContext *context, const Boundary *boundary);
/* The name is empty if the object has none, or if the options name nothing. */
ObjectName context_name(OutcomeContext *context, const char *apgcode);
