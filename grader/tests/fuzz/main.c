/* libFuzzer's entry: it runs the target that FUZZ_TARGET names. */
#include <string.h>

#include "base/base.h"
#include "tests/fuzz_targets.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
    static fuzz_function *run;
    const char *name = getenv("FUZZ_TARGET");
    for (size_t i = 0; !run && name && i < KB_COUNT(FUZZ_TARGETS); i++)
        if (strcmp(FUZZ_TARGETS[i].name, name) == 0)
            run = FUZZ_TARGETS[i].run;
    MUST(run);
    run(bytes, size);
    return 0;
}
