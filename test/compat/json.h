/* Compares lines of JSON in a way that lets a later release add fields. */
#pragma once

#include <stdbool.h>

/*
 * Whether `actual`, a JSON object on one line, has each field of `released` with the same value.
 * It may have other fields too. A released value of `*` stands for any value.
 */
bool json_has_fields(const char *actual, const char *released);
