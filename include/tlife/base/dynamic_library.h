/* Finds the functions of an optional library that was opened with dlopen(). */
#pragma once

#include <stddef.h>

/* The name of a function, and where the pointer to it lies in the caller's struct. */
typedef struct {
    const char *name;
    size_t offset;
} LibraryFunction;

/* Fills in the pointers in `table`. Returns NULL, or the name of the first that the library lacks.
 */
const char *dynamic_library_find(void *library, const LibraryFunction *functions, size_t count,
                                 void *table);
