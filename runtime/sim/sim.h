/* The simulator: a device that runs OpenCL C and CUDA kernels on the CPU, checks every access, and
 * models what a GPU would take. docs/simulator.md says how.
 *
 * Open it as "sim" and drive it through kb.h like any other device. This header has the rest:
 *   - kb_sim_reset() chooses how the next launches run, and kb_sim_last_report() then gives their
 *     findings and costs;
 *   - kb_sim_gpu() is the one description behind its limits, its properties and its times;
 *   - the kb_cost_ functions model a time without a launch.
 * Every device, kernel, buffer and event given to these must belong to the `sim` back end.
 *
 * A kernel goes from frontend/ (source) to ir/ (bytecode) to exec/ (running and checking), while
 * cost/ counts. queues/ orders and times the commands, and gpus/ describes the GPU. */
#ifndef KB_SIM_SIM_H
#define KB_SIM_SIM_H

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "kb.h"
#include "kb_cost.h"
#include "sim/gpus/keys.h"

enum { KB_SIM_MAX_FINDINGS = 10 };

typedef enum {
    KB_SIM_COST_FOR_EVENTS, /* only of launches that ask for an event, from a sample */
    KB_SIM_COST_SAMPLE,
    KB_SIM_COST_WHOLE,
} kb_sim_costing;

/* One thread's access to local or global memory. */
typedef struct {
    char name[48]; /* of the array or the parameter */
    long index;    /* in elements, counted straight through an array of several dimensions */
    long byte;     /* in its buffer, or in the group's local memory */
    unsigned size; /* bytes */
    unsigned line;
    unsigned group, thread; /* each x + y * width + ... */
    unsigned barriers;      /* that its group had passed */
    unsigned request;       /* the same for the threads of one warp's one access, and counts up */
    bool is_local, is_write, is_atomic;
} kb_sim_access;

/* Findings of this kind are meant, if either of their lines is this one; 0 stands for any. */
typedef struct {
    kb_finding_kind kind;
    unsigned line;
} kb_sim_allowance;

/* Zero means default. */
typedef struct {
    bool sample;    /* check only a sample of the groups; the rest never run */
    bool unchecked; /* run the optimised code instead, which only a stray access stops */
    /* Unchecked launches may keep their machine code in the disk's cache, and run what they find
     * there. Leave it unset where anyone less trusted could write to that folder. */
    bool caches_machine_code;
    kb_sim_costing costing;     /* counts optimised code; it leaves no trace in memory */
    uint64_t instruction_limit; /* checked warp instructions until the next reset; 0: 2^32 each */
    uint64_t group_limit;       /* those of one group, where compiled groups run apart; 0: none */
    size_t output_limit;        /* bytes of printf until the next reset; 0: 1 MiB each launch */
    uint64_t order_seed;        /* picks the order in which the groups run */
    bool any_start_order;       /* if the GPU cannot hold all groups, the last may start first */
    bool one_thread;            /* printf speaks only for the thread whose global id is below */
    size_t thread[3];
    bool thread_in_group; /* instead, it holds a group and a thread in it, each x + y * width... */
    /* Garbage in a buffer is a finding only once it is used or read back. */
    bool defers_garbage;
    /* As on a GPU, a command goes on past any fault that could not stop one, and returns KB_OK.
     * Its findings are in the report, with warnings of what a GPU would show. */
    bool goes_on;
    bool skips_strays; /* with that, a stray access is left out, and stops nothing either */
    /* A launch that must behave as an earlier one did is not checked, so gets no findings again. */
    bool checks_repeats_once;
    const kb_sim_allowance *allowed; /* these hide no other finding, and stop only what they must */
    size_t allowed_count;
    void (*on_progress)(bool group_ended); /* after each group, and now and then in a long one */
    void (*on_access)(void *context, const kb_sim_access *access);
    void *context;
} kb_sim_options;

/* What has happened since the last reset. */
typedef struct {
    uint64_t instructions;  /* warp instructions of unoptimised code: what the limit counts */
    uint64_t longest_group; /* no group took more; exact only where `group_limit` applies */
    bool passed_group_limit;
    /* A sample was too long to run, or it read what skipped groups would have written. Its
     * launch returned KB_OK, but neither outputs nor costs mean anything: use smaller sizes. */
    bool sample_failed;
    double sampled_share;      /* of the last launch's groups, the share that was checked */
    double least_instructions; /* after samples: the whole, were every group like the lightest */
    size_t finding_count; /* of the first faulty launch: one of each kind, likeliest cause first */
    kb_finding findings[KB_SIM_MAX_FINDINGS]; /* not yet worded */
    kb_finding doubt;  /* an update that may have been lost, unless `goes_on`; or its kind is 0 */
    size_t cost_count; /* one for each costed launch, in order */
    kb_launch_cost *costs;
} kb_sim_report;

/* Sets the options and empties the report. */
void kb_sim_reset(kb_device *dev, const kb_sim_options *options);
const kb_sim_report *kb_sim_last_report(const kb_device *dev);

/* As in the source, even if the kernel was found by its mangled name. */
const char *kb_sim_kernel_name(const kb_kernel *kernel);

/* The registers that the model gives each thread, in groups of that many. */
unsigned kb_sim_kernel_registers(const kb_kernel *kernel, unsigned threads);

/* Whether it is the address of a device function, which a kernel may be given. */
bool kb_sim_is_function(uint64_t address);

/* ---- The compiler ---- */

/* Defining this macro gives OpenCL's -cl-single-precision-constant. */
#define KB_SIM_SINGLE_CONSTANTS "__KB_SINGLE_CONSTANTS__"

/* The malloc'd path of kb-lower, or NULL with the error set. */
char *kb_sim_find_lower(void);

/* The flag that makes kb-lower set __CUDA_ARCH__ to the modelled GPU's. */
kb_phrase kb_sim_arch_flag(void);

/* A KB_MATH_ function as a kernel computes it, for the built-ins that host code may call too. */
double kb_sim_math(int64_t function, double a, double b);

/* "clang 14.0.6"; NULL where kb-lower is missing, and kb_last_error() then says so. */
const char *kb_sim_compiler(void);

/* ---- Buffers ---- */

/* Gives the buffer new contents, which are only generated where something touches them. Compiled
 * launches never hold those of a large KB_READ_ONLY buffer, and hold all of any other's. */
void kb_sim_fill(kb_buffer *buffer, const kb_fill *fill);

/* That range of its bytes, without a command or a copy; valid until the next command. */
const void *kb_sim_bytes(kb_buffer *buffer, size_t offset, size_t size);

/* Finds the first run of bytes, at or after *offset, that was written since the buffer was
 * poisoned or created without contents. False if there is none. */
bool kb_sim_next_written(kb_buffer *buffer, size_t *offset, size_t *size);

/* What a finding about it has as its object's serial. */
uint64_t kb_sim_buffer_serial(const kb_buffer *buffer);

/* Whether any kernel has used an atomic on it: after a sample, its values may be partial. */
bool kb_sim_saw_atomics(const kb_buffer *buffer);

/* ---- Pending commands: those that the host has not yet waited for ---- */

typedef struct {
    size_t start, end;
} kb_sim_range;

/* Whether any command before the event is pending. */
bool kb_sim_is_pending(const kb_event *event);

/* The smallest ranges that cover all that they read, and all that they write; empty if none do. */
void kb_sim_pending_spans(const kb_buffer *buffer, kb_sim_range *read, kb_sim_range *written);

typedef struct {
    char name[80]; /* "the copy", `kernel "add"` */
    char file[64];
    unsigned line;
    bool writes;
    uint64_t serial;
} kb_sim_user;

/* Finds one that the host's load, or store, of that byte would race with. */
bool kb_sim_find_user(const kb_buffer *buffer, size_t offset, bool is_store, kb_sim_user *out);

/* Finds the newest launch among them; with `printing`, the newest that has printed. */
bool kb_sim_find_launch(const kb_device *dev, bool printing, kb_sim_user *out);

/* Grows with each command that is queued, and each buffer that is made. */
uint64_t kb_sim_last_serial(const kb_device *dev);

/* ---- The modelled GPU ---- */

typedef struct {
    char name[128];
#define KB_GPU_FIELD(name, ...) double name;
    KB_GPU_CONSTANTS(KB_GPU_FIELD)
    KB_GPU_PROPERTIES(KB_GPU_FIELD)
#undef KB_GPU_FIELD
} kb_gpu;

/* Loads the file that KB_GPU_MODEL names, else the built-in H100's. KB_INVALID or KB_NOT_FOUND if
 * that file is unusable; the simulator does not open then. Everything here loads it on first use,
 * so call this only to get the error, or before files go out of reach. */
kb_status kb_cost_load_model(void);

/* Never NULL: it is the H100 if loading failed. */
const kb_gpu *kb_sim_gpu(void);

/* `path` only names the text in errors. Unknown names are ignored, so newer files still load. */
kb_status kb_gpu_parse(const char *text, const char *path, kb_gpu *out);
void kb_gpu_write(const kb_gpu *gpu, kb_text *out);

/* ---- Modelled times ---- */

/* One launch as it was costed at some problem size. Any measure of size will do (elements, or a
 * side's length) if the same one is used throughout. */
typedef struct {
    const kb_launch_cost *cost;
    double size;
} kb_cost_point;

/* Carries each count on to `size` along the power law through two smaller runs of one launch,
 * and models the time afresh. */
void kb_cost_extrapolate(kb_cost_point smaller, kb_cost_point larger, double size,
                         kb_launch_cost *out);

/* Appends one sentence that names the bottleneck, with its line, and what to try next. */
void kb_cost_explain(const kb_launch_cost *cost, kb_text *out);

/* Fills in the rest from group_threads, registers and local_memory. */
void kb_cost_occupancy(const kb_gpu *gpu, kb_occupancy *occupancy);

typedef enum {
    KB_COST_TO_DEVICE,
    KB_COST_TO_HOST,
    KB_COST_ON_DEVICE,
    KB_COST_ZERO
} kb_cost_direction;

/* The microseconds of a copy or a fill. */
double kb_cost_transfer(kb_cost_direction direction, size_t size, bool pinned);

typedef struct {
    double free_at[KB_LANES]; /* microseconds, for the host and for each engine */
} kb_sim_timeline;

/* Gives an engine work that starts once it is free, and no earlier than `ready`. */
kb_span kb_sim_timeline_add(kb_sim_timeline *timeline, kb_lane engine, double ready,
                            double microseconds);

#endif
