/* What an exercise's spec.c includes: it describes one case's data and the right answer.
 *
 * The host function's parameters are bound by name to the arrays and numbers of the case.
 * A spec runs in the judge, one case at a time, so it may keep its arrays in static variables.
 * A misuse of this API makes the check `not-checked`. docs/exercises.md has examples. */
#ifndef GRADER_JUDGE_SPEC_H
#define GRADER_JUDGE_SPEC_H

#include <math.h>
#include <stdarg.h>

#include "kb.h"
#include "kb_call_log.h"
#include "kb_cost.h"
#include "kb_fill.h"

#define SPEC_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

typedef struct spec_case spec_case;
typedef struct spec_array spec_array;

/* To explain a wrong element, the judge listens while the spec works it out again. */
typedef struct {
    void (*term)(double term);
    void (*read)(const spec_array *array, size_t index);
} spec_listener;

extern const spec_listener *spec_listening;

/* ---- Expected values ---- */

/* Start from {0} and spec_add() the terms, or use one of the functions below. */
typedef struct {
    double value;
    double magnitude; /* the sum of the terms' absolute values */
    double tolerance; /* allowed on top of the rounding of the terms */
    size_t terms;
    bool fractional; /* some term is not a whole number */
    bool is_free;    /* anything will do */
} spec_value;

/* A sum accepts any order of addition, and is exact if its terms are small whole numbers. */
static inline void spec_add(spec_value *sum, double term)
{
    if (__builtin_expect(spec_listening != NULL, 0))
        spec_listening->term(term);
    sum->value += term;
    sum->magnitude += fabs(term);
    sum->fractional = sum->fractional || (fabs(term) < 0x1p52 && term != (double)(int64_t)term);
    sum->terms++;
}

static inline spec_value spec_exactly(double value)
{
    return (spec_value){.value = value};
}

static inline spec_value spec_near(double value, double tolerance)
{
    return (spec_value){.value = value, .tolerance = tolerance};
}

static inline spec_value spec_anything(void)
{
    return (spec_value){.is_free = true};
}

/* ---- Arrays ---- */

typedef enum { SPEC_INPUT, SPEC_OUTPUT, SPEC_INOUT } spec_role;

/* Zero means default. */
typedef struct {
    spec_role role;
    const char *name;
    kb_element type;
    size_t count; /* elements in all */
    size_t cols;  /* of a row-major matrix */

    /* Contents. The default is seeded, signed and lopsided; a case's own `low`, `high` and
     * `integers` parameters change it. An output starts as poison. */
    double low, high;
    bool integers;
    bool zeroed;
    bool pinned;                      /* as a kb_buffer, it lies in host memory: KB_ALLOC_HOST */
    double (*generate)(size_t index); /* any others; not at the full size */

    /* The answer: element by element, or, where that would be slow, all of it, exactly, into
     * zeros. With neither, an output is left to spec_review(). At a large size .expect is called
     * in several forked processes, each with rising indices and with gaps between them. */
    spec_value (*expect)(size_t index);
    void (*expect_all)(double *values);

    /* Says that .expect is the product of these two matrices, all three with .cols. A large size
     * then takes Freivalds' check, and .expect is called only where that finds something amiss. */
    struct {
        const spec_array *left, *right;
    } product;

    /* Set by spec_input() and its kin, which start .low and .high as NAN, so that 0 means 0. */
    bool marks_unset_range;
} spec_array_desc;

struct spec_array {
    spec_array_desc desc;
    kb_fill fill;
    double *values; /* the initial contents; NULL if the array is too large to keep */
    kb_generator generator;
};

const spec_array *spec_add_array(spec_case *c, const spec_array_desc *desc);

/* A spec's own .low and .high replace the macro's. */
#pragma GCC diagnostic ignored "-Woverride-init"

/* After the name come the type, the count and any other fields: `.expect = sum`. */
#define SPEC_ARRAY(c, its_role, its_name, its_type, ...)                                           \
    spec_add_array(c, &(spec_array_desc){.marks_unset_range = true,                                \
                                         .low = NAN,                                               \
                                         .high = NAN,                                              \
                                         .role = (its_role),                                       \
                                         .name = (its_name),                                       \
                                         .type = (its_type),                                       \
                                         .count = __VA_ARGS__})
#define spec_input(c, ...) SPEC_ARRAY(c, SPEC_INPUT, __VA_ARGS__)
#define spec_output(c, ...) SPEC_ARRAY(c, SPEC_OUTPUT, __VA_ARGS__)
#define spec_inout(c, ...) SPEC_ARRAY(c, SPEC_INOUT, __VA_ARGS__)

/* An element as it was before the run. */
static inline double spec_at(const spec_array *array, size_t index)
{
    if (__builtin_expect(spec_listening != NULL, 0))
        spec_listening->read(array, index);
    return array->values ? array->values[index] : kb_generator_value(&array->generator, index);
}

/* ---- Describing a case ---- */

/* Every spec defines this. It may be called more than once for a case, and should be quick. */
void spec_setup(spec_case *c);

/* A parameter from exercise.ini that must be a whole number, and one that may be absent. */
size_t spec_size(spec_case *c, const char *name);
double spec_param(const spec_case *c, const char *name, double fallback);

/* Adds a number for the host function's parameter of that name. */
void spec_set(spec_case *c, const char *name, double value);

/* Copies anything else for a parameter: a struct, an array of them, a string. It may be changed. */
void spec_bytes(spec_case *c, const char *name, const void *bytes, size_t size);

/* The next of the case's seeded numbers, in [low, high). */
double spec_random(spec_case *c, double low, double high);

/* What the host function must return. One that returns kb_status must otherwise give KB_OK. */
void spec_returns(spec_case *c, spec_value value);

/* A line, without its newline, that the host or the kernel must print. Once there is one, the
 * output must be exactly these lines, in any order. */
void spec_prints(spec_case *c, const char *format, ...) SPEC_PRINTF(2);

/* Adds a made-up device; the host then sees only these. Set `sim_only` in exercise.ini. */
void spec_device(spec_case *c, const kb_device_info *info);

/* Runs this case on `sim:integrated`, whose memory the host can map. A real device is as it is. */
void spec_integrated(spec_case *c);

/* Asks for the simulator's counts in this case's review. */
void spec_count(spec_case *c);

/* Lifts the rule that the answer must depend on what kernels compute. */
void spec_allow_host_work(spec_case *c);

/* ---- Rules ---- */

typedef struct {
    const kb_server_log *log; /* every runtime call, and what was left alive */
    size_t launches;
    size_t uploads, uploaded_bytes; /* flushes, and buffers made from host memory, count too */
    size_t downloads, downloaded_bytes;

    bool has_counts;             /* after spec_count(), unless there is no simulator */
    kb_cost_counts counts;       /* summed over the launches */
    const kb_launch_cost *costs; /* one for each launch */

    const char *output;         /* what the host printed, then what the kernels did */
    double returned;            /* if the function returns a number */
    const void *returned_bytes; /* whatever it returns */
} spec_run;

/* A spec may define this. It is called after a case's outputs have been found right. */
void spec_review(spec_case *c, const spec_run *run);

/* The bytes of an array, or of spec_bytes(), after the run. */
const void *spec_result(spec_case *c, const char *name);

/* Call number `index` among the successful ones of a kind; NULL past the last. */
const kb_call *spec_call(const spec_run *run, kb_call_kind kind, size_t index);

/* The call that made or borrowed an object. */
const kb_call *spec_origin(const spec_run *run, kb_object_id object);

/* Unless it holds, the verdict is `wrong`. Say what was seen and what the task asks for. Here and
 * in spec_prefer(), {group} becomes "block" or "group", and {shared} "shared" or "local". For a
 * hidden case each conversion shows as "?", so let the format itself say which rule it is. */
void spec_require(spec_case *c, bool holds, const char *format, ...) SPEC_PRINTF(3);

/* Requires that the host closed the devices that it opened or, on a device that it was given,
 * destroyed the buffers, queues and events that it made. */
void spec_require_no_leaks(spec_case *c, const spec_run *run);

/* Requires that no ready-made kernel ran, that nothing was read back, and that nothing leaked. */
void spec_require_own_device_work(spec_case *c, const spec_run *run);

/* Unless it holds, a pass loses this share of its points for correctness. The largest counts. */
void spec_prefer(spec_case *c, bool holds, double share, const char *format, ...) SPEC_PRINTF(4);

/* Prefers that loads from global memory use at least half of the sectors that they touch. */
void spec_prefer_coalesced_loads(spec_case *c, const kb_cost_counts *counts, double share);

/* Zero means default. */
typedef struct {
    bool unsafe;      /* else the verdict is `wrong` */
    const char *kind; /* "rule" */
    const char *advice;
    struct {
        unsigned line;     /* of the host file */
        const char *label; /* what happened there */
    } places[2];
} spec_finding;

/* Fails the submission with a finding that names its lines. Returns false. */
bool spec_fault(spec_case *c, const spec_finding *finding, const char *format, ...) SPEC_PRINTF(3);

/* Runs the program that exercise.ini's `helper` makes, confined, with two files' names as its
 * arguments: one holds the input, and it writes exactly `output_size` bytes to the other. If it
 * fails, the verdict is `not-checked`, with its standard error, and this returns false. */
bool spec_run_helper(spec_case *c, const void *input, size_t input_size, void *output,
                     size_t output_size);

/* Requires that data reached the device only through the host's own maps: no write, no buffer made
 * from host memory, and no uploader. */
void spec_require_mapped_uploads(spec_case *c, const spec_run *run);

/* The bytes of all the buffers that the host ever created with all of these properties. */
size_t spec_created_bytes(const spec_run *run, unsigned properties);

/* Prefers that each buffer that the host created rules out some use with its .usage. */
void spec_prefer_usage_flags(spec_case *c, const spec_run *run, double share);

#endif
