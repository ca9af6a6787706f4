/* Copies the addresses from dlsym() into a struct of function pointers. */
#include "tlife/base/dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

const char *dynamic_library_find(void *library, const LibraryFunction *functions, size_t count,
                                 void *table)
{
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function)
            return functions[i].name;
        memcpy((char *)table + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}
