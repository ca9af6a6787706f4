/* What an algorithm provides to engine.c. Each call has the contract of its engine_ namesake. */
#pragma once

#include "tlife/engine/engine.h"
#include "tlife/life/rule3x3.h"

/* With every default resolved. */
typedef struct {
    /* The rule is borrowed, and outlives the backend. */
    const Rule *rule;
    Boundary boundary;
    Kernel kernel;
    int threads;
    uint64_t memory;
    EngineCostModel *cost_model;
} BackendSetup;

typedef struct BackendType BackendType;

/* The first member of each algorithm's own struct. */
typedef struct {
    const BackendType *type;
} Backend;

struct BackendType {
    EngineKind kind;
    /* Whether it can run this rule on this boundary. If it cannot, `reason` says why. */
    bool (*accepts)(const Rule *rule, const Boundary *boundary, Error *reason);
    /* The setup has a rule and a boundary that `accepts` agreed to. */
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

/* Whether `rule` is of the 3x3 family. If it is not, `reason` says that `kind` cannot run it. */
static inline bool backend_require_3x3(EngineKind kind, const Rule *rule, Error *reason)
{
    return rule_as_3x3(rule) ||
           error_set(reason, "the %s engine cannot run %s, a %s rule", engine_kind_name(kind),
                     rule_text(rule), rule_family_name(rule));
}

/* Whether `boundary` is the plane. If it is not, `reason` says that `kind` needs the plane. */
static inline bool backend_require_plane(EngineKind kind, const Boundary *boundary, Error *reason)
{
    return boundary->kind == BOUNDARY_PLANE ||
           error_set(reason, "the %s engine needs the plane", engine_kind_name(kind));
}

extern const BackendType dense_backend, tiles_backend, hashlife_backend;
/* Runs on tiles or on HashLife, whichever proves faster. */
extern const BackendType auto_backend;

/* Whether edges_create() can run this rule on this boundary with a `type` that runs the plane. */
bool edges_accepts(const BackendType *type, const Rule *rule, const Boundary *boundary,
                   Error *reason);
/* Gives the setup's boundary to a `type` that runs the plane. B0 follows rule_on_plane(). */
Backend *edges_create(const BackendType *type, const BackendSetup *setup, Error *error);
