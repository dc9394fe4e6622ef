/* The small CUDA files of dialect/snippets.txt, and what must become of each. */
#ifndef KB_TESTS_SNIPPETS_H
#define KB_TESTS_SNIPPETS_H

#include <stdbool.h>
#include <stddef.h>

#define SNIPPETS_FILE "runtime/tests/dialect/snippets.txt"

typedef enum { SNIPPET_RUNS, SNIPPET_LACKS, SNIPPET_ERROR } snippet_fate;

typedef struct {
    unsigned line; /* in the file */
    snippet_fate fate;
    char words[64];      /* that name what is lacking */
    unsigned error_line; /* in the source */
    bool is_slow, is_kernel_only, needs_cxx20, is_beyond_nvrtc;
    char source[2048];
} snippet;

/* Reads the file on the first call. */
const snippet *snippets_all(size_t *count);

/* Fails the test unless it meets its fate as a file of kernels on the simulator. */
void snippet_try_on_simulator(const snippet *s);

#endif
