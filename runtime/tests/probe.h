/* Runs the kernels of the language tests. Each is `probe(const ulong *in, ulong *out)`, launched
 * as PROBE_GROUPS groups of PROBE_GROUP_THREADS, with `in` seeded and `out` zeroed. */
#ifndef KB_TESTS_PROBE_H
#define KB_TESTS_PROBE_H

#include "kb.h"
#include "sim/sim.h"

#define PROBE_FOLDER "runtime/tests/languages/"

enum { PROBE_GROUPS = 2, PROBE_GROUP_THREADS = 64, PROBE_THREADS = 128, PROBE_INPUTS = 1024 };

typedef struct {
    const char *device; /* default: "sim" */
    kb_program_desc program;
    const char *kernel; /* default: "probe" */
    uint64_t seed;
    size_t output_count;
    size_t dynamic_local; /* bytes; a third argument unless 0 */
} probe_desc;

typedef struct {
    kb_status status;
    char error[2000];    /* unless the status is KB_OK */
    uint64_t *outputs;   /* malloc'd */
    double microseconds; /* asking for it makes `sim` run the optimised code too */
    kb_finding finding;  /* the first on `sim`; its kind is KB_FINDING_NONE if there is none */
} probe_result;

probe_result probe_run(const probe_desc *desc);

/* Fails the test, naming `what`, unless the kernel runs cleanly. Gives its malloc'd outputs. */
uint64_t *probe_outputs(const probe_desc *desc, const char *what);

/* Gives malloc'd source: an #include of a header in PROBE_FOLDER, and the text from line 2 on. */
char *probe_source(const char *header, const char *text);

/* The id of PoCL's device; NULL if there is none. */
const char *probe_pocl(void);

#endif
