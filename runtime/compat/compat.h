/* The vendors' APIs, on the simulator: CUDA's runtime (cudart/) and an OpenCL driver (opencl/).
 *
 * They are linked into the user's own program, so the grader calls none of them. It starts that
 * program with the variables below, and afterwards reads the record: a file to which any number
 * of processes append their findings and launches. Both ends are of one build, but the reader
 * trusts nothing in it. */
#ifndef KB_COMPAT_COMPAT_H
#define KB_COMPAT_COMPAT_H

#include "sim/sim.h"

/* All are optional. */
#define KB_COMPAT_RECORD "KB_COMPAT_RECORD"       /* the record's path */
#define KB_COMPAT_PROFILE "KB_COMPAT_PROFILE"     /* if set, every launch is costed and recorded */
#define KB_COMPAT_NO_CHECKS "KB_COMPAT_NO_CHECKS" /* if set, kernels run optimised, unchecked */
#define KB_COMPAT_SOCKET "KB_COMPAT_SOCKET"       /* the descriptor of a server to use, not `sim` */
#define KB_COMPAT_KERNELS "KB_COMPAT_KERNELS" /* the folder of a CUDA program's lowered kernels */
#define KB_COMPAT_THREAD "KB_COMPAT_THREAD"   /* "BLOCK,THREAD": the only one that prints */
#define KB_COMPAT_ALLOW "KB_COMPAT_ALLOW"     /* findings that are meant: "race:12 leak" */

/* The linker's flag that lets us see a program read the host's clock. */
#define KB_COMPAT_WRAP_CLOCKS                                                                      \
    "-Wl,--wrap=clock,--wrap=clock_gettime,--wrap=gettimeofday,--wrap=timespec_get,"               \
    "--wrap=omp_get_wtime,"                                                                        \
    "--wrap=_ZNSt6chrono3_V212steady_clock3nowEv,--wrap=_ZNSt6chrono3_V212system_clock3nowEv"

/* We borrow the address sanitizer to watch host memory, so not each of its errors is fatal, and
 * it must check even a global's plain name. A program is compiled with the flags, and runs with
 * these among its options. */
#define KB_COMPAT_SANITIZER_FLAGS "-fsanitize-recover=address", "-mllvm", "-asan-opt-globals=false"
#define KB_COMPAT_SANITIZER_OPTIONS "halt_on_error=0:suppress_equal_pcs=0"

/* Reads KIND or KIND:LINE. KB_INVALID explains what is wrong with it. */
kb_status kb_compat_parse_allowance(const char *text, kb_sim_allowance *out);

/* Likewise for BLOCK,THREAD. */
kb_status kb_compat_parse_thread(const char *text, size_t out[2]);

typedef struct {
    char kernel[128];
    size_t count;
    double microseconds; /* in all */
} kb_compat_launches;

typedef struct {
    kb_compat_launches launches;
    kb_launch_cost slowest;
} kb_record_kernel;

typedef struct {
    char *name, *text;
} kb_record_source;

typedef struct {
    bool was_opened;
    size_t finding_count, kernel_count, source_count;
    kb_finding *findings;      /* warnings too; not yet worded */
    size_t fault_count;        /* of the findings, those that are the program's fault */
    size_t not_checked_count;  /* and those that are our limit */
    kb_record_kernel *kernels; /* in the order of their first launches */
    kb_record_source *sources;
} kb_record;

/* Reads as far as the file makes sense. One that is missing is empty. */
kb_record kb_record_read(const char *path);
void kb_record_free(kb_record *record);

/* A source's malloc'd text, from the record or else from its file; "" if neither has it. */
char *kb_record_text(const kb_record *record, const char *file);

#endif
