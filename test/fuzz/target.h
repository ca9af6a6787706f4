/*
 * Fuzz targets. Each takes any bytes, and aborts if the code under test breaks its contract. The
 * folder inputs/NAME holds the inputs that libFuzzer starts from and that `make test` replays.
 */
#pragma once

#include "tlife/base/buffer.h"

#include <stdint.h>

typedef struct {
    const char *name;
    /* A NUL follows the bytes. Returns true if they were accepted, and false if cleanly refused. */
    bool (*run)(const char *name, const char *bytes, size_t length);
} Target;

size_t target_count(void);
const Target *target_at(size_t index);
/* Returns NULL for an unknown name. */
const Target *target_find(const char *name);
bool target_run(const Target *target, const void *bytes, size_t length);

#define REQUIRE(condition) ((condition) ? (void)0 : target_abort(#condition, __FILE__, __LINE__))
_Noreturn void target_abort(const char *condition, const char *file, int line);
/* Aborts unless `text` is NULL, or is UTF-8 with no control characters but those in `allowed`. */
void require_printable(const char *text, const char *allowed);
/* Aborts unless the error has a printable message. Returns false, for a target to return. */
bool refused(const Error *error);

typedef bool TargetFunction(const char *name, const char *bytes, size_t length);

TargetFunction fuzz_syntax, fuzz_file, fuzz_zip, fuzz_script, fuzz_rule, fuzz_command,
    fuzz_terminal, fuzz_apgcode, fuzz_census, fuzz_host, fuzz_guest, fuzz_rule_table,
    fuzz_range_rule, fuzz_annotations, fuzz_pattern_list, fuzz_lexicon, fuzz_listing;
