/* The entry point that libFuzzer calls. $FUZZ_TARGET names the target to run. */
#include "target.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static const Target *target;
    if (!target) {
        const char *name = getenv("FUZZ_TARGET");
        REQUIRE(name && target_find(name));
        target = target_find(name);
    }
    target_run(target, bytes, length);
    return 0;
}
