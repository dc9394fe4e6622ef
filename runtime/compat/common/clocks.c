/* The host's clocks, in a program that is linked with --wrap for each (KB_COMPAT_WRAP_CLOCKS). */
#include <sys/time.h>
#include <time.h>

#include "compat/common/common.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
#define WRAP(result, name, parameters, arguments)                                                  \
    result __real_##name parameters;                                                               \
    result __wrap_##name parameters;                                                               \
    result __wrap_##name parameters                                                                \
    {                                                                                              \
        kb_compat_note_clock(__builtin_return_address(0));                                         \
        return __real_##name arguments;                                                            \
    }

WRAP(clock_t, clock, (void), ())
WRAP(int, clock_gettime, (clockid_t id, struct timespec *out), (id, out))
WRAP(int, gettimeofday, (struct timeval * out, void *zone), (out, zone))
WRAP(int, timespec_get, (struct timespec * out, int base), (out, base))

/* std::chrono's now(), whose time_point is one integer. */
WRAP(int64_t, _ZNSt6chrono3_V212steady_clock3nowEv, (void), ())
WRAP(int64_t, _ZNSt6chrono3_V212system_clock3nowEv, (void), ())
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,bugprone-macro-parentheses)
