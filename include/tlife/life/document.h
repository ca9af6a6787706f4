/* A pattern with all that a file says about it. */
#pragma once

#include "tlife/life/boundary.h"
#include "tlife/life/pattern.h"

/* A document owns its cells, its rule and its texts, which document_free() releases. */
typedef struct {
    Pattern *cells;
    Rule *rule;
    Boundary boundary;
    uint64_t generation;
    /* Printable UTF-8, or NULL. The name is one line; each line of comments ends in '\n'. */
    char *name, *comments;
    /* Whether the source stated these, or Life and the plane are only the defaults. */
    bool has_rule, has_boundary;
    /* Whether the source gave coordinates, rather than cells to be centred. */
    bool has_position;
    /* Whether a .grd is to keep the generation, and not be a starting position as usual. */
    bool keeps_generation;
} Document;

/* No cells, Life, the plane. */
Document document_blank(void);
/* Whether the cells are stored inverted because the generation is odd. */
bool document_is_inverted(const Document *document);
/* The cells that its rule counts as alive, all in state 1. Returns NULL if memory runs out. */
Pattern *document_live_cells(const Document *document);
/* `to` is overwritten, not freed. On failure it is blank. */
bool document_copy(Document *to, const Document *from, Error *error);
/* Leaves it blank. */
void document_free(Document *document);
