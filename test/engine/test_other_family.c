/*
 * Tests that every engine refuses a rule that is not of the 3x3 family, and names it in the error.
 */
#include "support/cells.h"
#include "support/harness.h"
#include "support/wide_rule.h"
#include "tlife/base/memory.h"
#include "tlife/engine/engine.h"

static const struct {
    EngineKind kind;
    const char *boundary, *message;
} refusals[] = {
    {ENGINE_AUTO, "", "no engine can run Wide, a test rule"},
    {ENGINE_AUTO, "T9,9", "no engine can run Wide:T9,9, a test rule"},
    {ENGINE_DENSE, "T9,9", "the dense engine cannot run Wide, a test rule"},
    {ENGINE_TILES, "", "the tiles engine cannot run Wide, a test rule"},
    {ENGINE_TILES, "T0,9", "the tiles engine cannot run Wide, a test rule"},
    {ENGINE_HASHLIFE, "", "the hashlife engine cannot run Wide, a test rule"},
};

TEST_EACH(the_refusal_names_the_rule, LENGTH(refusals))
{
    const Boundary boundary = boundary_from(refusals[_i].boundary);
    Error error;
    ck_assert_ptr_null(
        engine_create(&(EngineOptions){.kind = refusals[_i].kind}, wide_rule(), &boundary, &error));
    ck_assert_str_eq(error.message, refusals[_i].message);
}
