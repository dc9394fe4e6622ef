/* Linked into a whole program that is being judged. It runs before any of the learner's code. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "compat/compat.h"
#include "judge/execute/internal.h"
#include "judge/execute/wire.h"

/* The leak check needs ptrace and the symbolizer needs /proc, which confinement takes away. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:symbolize=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
           "allocator_may_return_null=1:max_malloc_fill_size=268435456:quarantine_size_mb=64:"
           "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:" KB_COMPAT_SANITIZER_OPTIONS;
}

__attribute__((constructor(101))) static void say_ready(void)
{
    const char ready = 1;
    int input = open(PROGRAM_INPUT, O_RDONLY | O_CLOEXEC);
    if (input >= 0)
        dup2(input, STDIN_FILENO);
    setvbuf(stdout, NULL, _IOLBF, 0);
    (void)!write(WIRE_JUDGE_FD, &ready, sizeof ready);
}
