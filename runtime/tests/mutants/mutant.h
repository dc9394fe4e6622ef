/* What mutate.awk wraps the checker's conditions and calls in. */
#ifndef KB_TESTS_MUTANTS_MUTANT_H
#define KB_TESTS_MUTANTS_MUTANT_H

#include <stdbool.h>

/* Called where mutant `number` would act otherwise than the real code. True in that mutant. */
bool is_mutant(unsigned number);

#define MUTABLE(number, forced, ...)                                                               \
    ((bool)(__VA_ARGS__) == (forced) || is_mutant(number) ? (forced) : !(forced))
#define MUTABLE_CALL(number, ...) (is_mutant(number) ? (void)0 : (void)(__VA_ARGS__))

#endif
