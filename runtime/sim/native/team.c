/* Runs groups that do not communicate on all the cores, as if one after another.
 *
 * The grid is cut into chunks, whatever the number of cores, and workers claim them in order. A
 * chunk's global atomics wait until the earlier chunks have ended, so float sums round alike on any
 * machine. The first chunk to fault, or to take the total past the limit, decides the outcome. */
#include <string.h>

#include "sim/native/runtime.h"

enum { MOST_CHUNKS = 256, WORK_FOR_A_THREAD = 100000, STACK_MIB = 16 };

typedef struct native_team {
    sim_launch *launch;
    bool accumulates;
    uint64_t group_count, chunk_size;
    size_t chunk_count;
    native_worker *workers; /* the first is the caller's thread */
    uint64_t reported;      /* groups, to on_progress */

    pthread_mutex_t lock;
    pthread_cond_t chunk_ended;
    size_t claimed, first_running, first_failed;
    uint64_t spent, groups_done;
    bool has_ended[MOST_CHUNKS];
    uint64_t instructions[MOST_CHUNKS], longest_group[MOST_CHUNKS];
} team;

static void report_progress(team *t, uint64_t groups_done)
{
    void (*on_progress)(bool) = t->launch->options->on_progress;
    if (on_progress && t->reported == groups_done)
        on_progress(false);
    for (; on_progress && t->reported < groups_done; t->reported++)
        on_progress(true);
}

bool native_team_tick(native_worker *worker)
{
    team *t = worker->team;
    pthread_mutex_lock(&t->lock);
    bool is_wanted = worker->chunk <= t->first_failed;
    uint64_t groups_done = t->groups_done;
    pthread_mutex_unlock(&t->lock);
    if (worker == t->workers)
        report_progress(t, groups_done);
    return is_wanted;
}

bool native_team_await_turn(native_worker *worker)
{
    team *t = worker->team;
    pthread_mutex_lock(&t->lock);
    while (t->first_running < worker->chunk && worker->chunk <= t->first_failed)
        pthread_cond_wait(&t->chunk_ended, &t->lock);
    bool is_wanted = worker->chunk <= t->first_failed;
    pthread_mutex_unlock(&t->lock);
    if (is_wanted)
        native_make_deferred_atomics(worker);
    return is_wanted;
}

/* The chunks that have ended are all earlier, so this one has at most what they left. */
static bool claim_chunk(native_worker *worker)
{
    team *t = worker->team;
    uint64_t limit = t->launch->instruction_limit;
    pthread_mutex_lock(&t->lock);
    bool has_one = t->claimed < t->first_failed && t->spent <= limit;
    if (has_one) {
        worker->chunk = t->claimed++;
        worker->defers_atomics = t->accumulates && t->first_running < worker->chunk;
        worker->launch->instructions = 0;
        worker->launch->instruction_limit = limit - t->spent;
    }
    pthread_mutex_unlock(&t->lock);
    return has_one;
}

static void end_chunk(native_worker *worker, uint64_t groups)
{
    team *t = worker->team;
    pthread_mutex_lock(&t->lock);
    t->spent += t->instructions[worker->chunk] = worker->launch->instructions;
    t->groups_done += groups;
    t->has_ended[worker->chunk] = true;
    if (worker->launch->stop != SIM_RUNNING)
        t->first_failed = KB_MIN(t->first_failed, worker->chunk);
    while (t->first_running < t->chunk_count && t->has_ended[t->first_running])
        t->first_running++;
    pthread_cond_broadcast(&t->chunk_ended);
    pthread_mutex_unlock(&t->lock);
}

static void run_group(native_worker *worker, sim_group *group)
{
    sim_launch *launch = worker->launch;
    uint64_t before = launch->instructions, chunk_limit = launch->instruction_limit;
    uint64_t *longest = &worker->team->longest_group[worker->chunk];
    if (launch->options->group_limit)
        launch->instruction_limit = KB_MIN(chunk_limit, before + launch->options->group_limit);
    while (group->is_running && launch->stop == SIM_RUNNING)
        native_group_run(launch, group);
    launch->instruction_limit = chunk_limit;
    if (launch->instructions - before > *longest)
        *longest = launch->instructions - before;
}

/* Where the order can show, in a float sum, it is the interpreter's. Else it suits the caches. */
static void run_chunk(native_worker *worker, sim_group *group)
{
    const team *t = worker->team;
    sim_launch *launch = worker->launch;
    uint64_t first = worker->chunk * t->chunk_size, next = first, order[SIM_SHUFFLED_GROUPS];
    for (; next < KB_MIN(first + t->chunk_size, t->group_count) && launch->stop == SIM_RUNNING;
         next++) {
        size_t place = next % SIM_SHUFFLED_GROUPS;
        if (t->accumulates && (next == first || place == 0))
            sim_shuffle_groups(launch, next - place, order);
        sim_group_start(launch, group, t->accumulates ? order[place] : next);
        run_group(worker, group);
    }
    if (worker->deferred_count > 0 && launch->stop == SIM_RUNNING &&
        !native_team_await_turn(worker))
        launch->stop = SIM_STOP_INCOMPLETE;
    end_chunk(worker, next - first);
}

static void *work(void *context)
{
    native_worker *worker = context;
    sim_group *group = sim_group_create(worker->launch);
    if (worker->team->accumulates)
        worker->deferred = kb_resize(NULL, NATIVE_MOST_DEFERRED, sizeof *worker->deferred);
    while (claim_chunk(worker)) {
        run_chunk(worker, group);
        native_team_tick(worker);
    }
    native_groups_free(worker);
    sim_group_destroy(worker->launch, group);
    free(worker->deferred);
    return NULL;
}

static void prepare_worker(team *t, const native_image *image, native_worker *worker)
{
    const sim_launch *launch = t->launch;
    sim_launch *copy = kb_alloc(1, sizeof *copy);
    size_t size = launch->object_count * sizeof *launch->objects;
    *copy = *launch;
    copy->objects = memcpy(kb_alloc(1, size), launch->objects, size);
    copy->observer = NULL;
    copy->engine = worker;
    *worker = (native_worker){.image = image, .launch = copy, .team = t};
}

static void take_outcome(team *t, size_t worker_count)
{
    sim_launch *launch = t->launch;
    size_t chunk = 0;
    for (; chunk < t->claimed; chunk++) {
        launch->instructions += t->instructions[chunk];
        launch->longest_group = KB_MAX(launch->longest_group, t->longest_group[chunk]);
        if (chunk == t->first_failed || launch->instructions > launch->instruction_limit)
            break;
    }
    bool is_past_limit = launch->instructions > launch->instruction_limit;
    uint64_t group_limit = launch->options->group_limit;
    if (!is_past_limit && group_limit && launch->longest_group > group_limit) {
        is_past_limit = true;
        launch->instruction_limit = group_limit;
    }
    for (native_worker *w = t->workers; w < t->workers + worker_count; w++)
        if (w->chunk == chunk &&
            w->launch->stop == (is_past_limit ? SIM_STOP_LIMIT : SIM_STOP_FAULT)) {
            launch->stop = w->launch->stop;
            launch->faults = w->launch->faults;
            w->launch->faults = (sim_faults){0};
            memcpy(launch->objects, w->launch->objects,
                   launch->object_count * sizeof *launch->objects);
        }
    if (is_past_limit && launch->stop == SIM_RUNNING) {
        const sim_instruction *last =
            &launch->code->instructions[launch->code->instructions_count - 1];
        launch->stop = SIM_STOP_LIMIT;
        sim_raise(launch, KB_FINDING_TIMEOUT,
                  (sim_actor){.group = chunk * t->chunk_size, .site = last->site});
    }
}

void native_run_team(sim_launch *launch, const native_image *image, native_sharing sharing)
{
    const size_t *groups = launch->plan->groups;
    team t = {.launch = launch,
              .accumulates = sharing == NATIVE_ACCUMULATING,
              .group_count = (uint64_t)groups[0] * groups[1] * groups[2],
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .chunk_ended = PTHREAD_COND_INITIALIZER};
    t.chunk_size = KB_MAX((t.group_count + MOST_CHUNKS - 1) / MOST_CHUNKS, 1);
    t.first_failed = t.chunk_count = (t.group_count + t.chunk_size - 1) / t.chunk_size;
    double useful = KB_MIN(image->group_work * (double)t.group_count / WORK_FOR_A_THREAD,
                           (double)t.chunk_count);
    size_t count = useful < 2 ? 1 : KB_MIN((size_t)useful, kb_core_count()), started = 1;

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)STACK_MIB << 20);
    t.workers = kb_alloc(count, sizeof *t.workers);
    for (size_t i = 0; i < count; i++)
        prepare_worker(&t, image, &t.workers[i]);
    while (started < count &&
           pthread_create(&t.workers[started].thread, &attributes, work, &t.workers[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(&t.workers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(t.workers[i].thread, NULL);

    report_progress(&t, t.groups_done);
    take_outcome(&t, started);
    for (size_t i = 0; i < count; i++) {
        sim_faults_free(&t.workers[i].launch->faults);
        free(t.workers[i].launch->objects);
        free(t.workers[i].launch);
    }
    free(t.workers);
}
