/* As clocks.c, but in a file of its own: only a program that calls it is linked with OpenMP. */
#include "compat/common/common.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
double __real_omp_get_wtime(void);
double __wrap_omp_get_wtime(void);

double __wrap_omp_get_wtime(void)
{
    kb_compat_note_clock(__builtin_return_address(0));
    return __real_omp_get_wtime();
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
