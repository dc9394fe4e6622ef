/* What the parts of native/ share while a launch runs. */
#ifndef KB_SIM_NATIVE_RUNTIME_H
#define KB_SIM_NATIVE_RUNTIME_H

#include <pthread.h>

#include "sim/native/native.h"
#include "sim/native/protocol.h"

/* One kernel for one shape of launch. */
typedef struct native_image {
    kb_text request;
    native_header header;
    native_entry *entry; /* NULL until it is loaded */
    void *mapping;
    size_t mapping_size;
    bool is_refused;
    double interpreted; /* the instructions spent on it so far */
    double group_work;  /* instructions for each group, when last seen */
    struct native_image *older;
} native_image;

/* images.c. An image lasts until many others have been asked for. */
native_image *native_image_of(sim_native_cache *cache, const sim_launch *launch,
                              native_target target);
bool native_image_load(native_image *image, bool may_use_disk);

typedef enum {
    NATIVE_INDEPENDENT,
    NATIVE_ACCUMULATING, /* by atomics whose results nothing reads, so they can be made later */
    NATIVE_COMMUNICATING,
} native_sharing;

/* sharing.c: how a launch's groups may affect one another, if they have no race. */
native_sharing native_sharing_of(const sim_launch *launch);

typedef struct {
    char *address;
    uint64_t b, c;
    const sim_instruction *instruction;
} native_atomic;

/* One thread of the host. */
typedef struct native_worker {
    const native_image *image;
    sim_launch *launch;       /* its own copy, if there may be other workers */
    struct native_team *team; /* NULL if there may not */
    kb_map groups;            /* from each sim_group to its native_group */
    struct native_group *newest_group;
    size_t chunk;
    bool defers_atomics; /* those on global memory, until earlier chunks have ended */
    native_atomic *deferred;
    size_t deferred_count;
    pthread_t thread;
} native_worker;

/* What the runtime keeps with each window. */
typedef struct {
    bool is_global;
    void *scratch; /* for native_window_of(); freed with free() */
} native_window_state;

typedef struct native_group {
    native_worker *worker;
    sim_group *group;
    native_context *context;
    native_window_state *window_states;
    struct native_warp *warps;
    sim_warp *running;
    uint32_t to_wake; /* the state of the lanes that go on in the next round */
    struct native_group *older;
} native_group;

/* group.c: stands in for sim_group_run(), with the worker as launch->engine. */
void native_group_run(sim_launch *launch, sim_group *group);
void native_groups_free(native_worker *worker);
uint32_t native_interpret(native_context *context, uint32_t pc, uint32_t mask);

/* access.c */
uint32_t native_access(native_context *context, uint32_t pc, uint32_t mask, native_window *window,
                       uint64_t extent, uint32_t heeds_stride);
void native_make_deferred_atomics(native_worker *worker);

/* math.c: a KB_MATH_ function of the floats in those lanes. False if it has no quick form. */
bool native_math(int64_t function, const float *x, const float *y, uint32_t mask, float *out);

enum { NATIVE_MOST_DEFERRED = 1 << 16 };

/* Bytes [start, end) of a buffer, the first of which is at `bytes`. */
typedef struct {
    size_t start, end;
    char *bytes;
} native_range;

/* windows.c: a range around that access, which any thread may ask for. It stays valid until the
 * launch ends, or, if it lies in *scratch, until the next call with the same `scratch`. */
native_range native_window_of(sim_memory *memory, size_t offset, size_t size, void **scratch);

/* Held while the interpreter touches buffers, which it may generate. */
extern pthread_mutex_t native_memory_lock;

/* team.c: runs groups that do not communicate. */
void native_run_team(sim_launch *launch, const native_image *image, native_sharing sharing);

/* Called now and then. False if an earlier chunk has failed, so that this one need not go on. */
bool native_team_tick(native_worker *worker);

/* Waits for the earlier chunks, and makes the deferred atomics. False if one has failed. */
bool native_team_await_turn(native_worker *worker);

#endif
