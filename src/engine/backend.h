/* What an algorithm provides to engine.c. Each call has the contract of its engine_ namesake. */
#pragma once

#include "tlife/engine/engine.h"

/* With every default resolved. */
typedef struct {
    Rule rule;
    Boundary boundary;
    Kernel kernel;
    int threads;
    uint64_t memory;
} BackendSetup;

typedef struct BackendType BackendType;

/* The first member of each algorithm's own struct. */
typedef struct {
    const BackendType *type;
} Backend;

struct BackendType {
    EngineKind kind;
    Backend *(*create)(const BackendSetup *setup, Error *error);
    void (*destroy)(Backend *backend);
    /* `area` is inside the universe and not empty. */
    bool (*put)(Backend *backend, const Pattern *cells, Rect area, Error *error);
    Pattern *(*take)(Backend *backend, Rect area, Error *error);
    /* Moves *generation towards `target`, which is larger. `limit` is never NULL. */
    bool (*step)(Backend *backend, uint64_t *generation, uint64_t target, const StepLimit *limit,
                 Error *error);
    Population (*population)(Backend *backend);
    Rect (*box)(Backend *backend);
    void (*sample)(Backend *backend, Sample *sample);
    /* In place of `kind`, for a backend that passes the work on to others. */
    EngineKind (*running)(const Backend *backend);
};

static inline EngineKind backend_kind(const Backend *backend)
{
    return backend->type->running ? backend->type->running(backend) : backend->type->kind;
}

/* Finite grids of every topology, under every rule. */
extern const BackendType dense_backend;
/* The plane, under every rule. */
extern const BackendType tiles_backend;
/* The plane, under rules without B0. */
extern const BackendType hashlife_backend;
/* The plane, under rules without B0, by whichever of those two proves faster. */
extern const BackendType auto_backend;

/* Gives the setup's boundary to a `type` that runs the plane. B0 follows rule_on_plane(). */
Backend *edges_create(const BackendType *type, const BackendSetup *setup, Error *error);
