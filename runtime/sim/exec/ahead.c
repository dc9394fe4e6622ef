/* Runs checked groups on all the cores, with the outcome of running them one after another.
 *
 * Each worker has a copy of the launch, in which it runs batches of groups ahead of their turn. The
 * caller's thread commits their journals in order, and so sees every race in a buffer. A group that
 * meets anything unusual, such as a fault or garbage, is thrown away with all that follow it, and
 * the caller runs it in the ordinary way. */
#include <pthread.h>
#include <stdlib.h>

#include "sim/exec/journal.h"
#include "sim/exec/launch.h"
#include "sim/exec/quick.h"
#include "sim/ranges.h"

enum {
    WORK_FOR_A_THREAD = 150000, /* in instructions, as are the next two */
    WORK_FOR_A_BATCH = 16000,
    LONGEST_SURPRISE = 1 << 24, /* a group may take this much more than was expected */
    BATCHES_FOR_A_WORKER = 4,
    MOST_WORKERS = 32,
    JOURNALS_MIB = 32,
    GROUPS_MIB = 64,
    VERBS = SIM_UPDATES + 1,
};

typedef struct {
    sim_journal journal;
    uint64_t groups; /* that ran to their end, and may be committed */
    bool is_ready, has_failed;
} batch;

typedef struct {
    sim_launch *launch;
    uint64_t first, count, batch_size, group_work;
    batch *batches; /* a ring */
    size_t window;

    pthread_mutex_t lock;
    pthread_cond_t has_room, has_batch;
    uint64_t claimed, committed, batch_count;
} team;

typedef struct {
    team *team;
    pthread_t thread;
    sim_launch launch;
    sim_memory *memories; /* by object; copies, so that it has ranges of its own */
    sim_ranges (*touched)[VERBS];
    sim_group *group;
} worker;

static void prepare_worker(team *t, worker *w)
{
    const sim_launch *launch = t->launch;
    size_t count = launch->object_count;
    w->team = t;
    w->launch = *launch;
    w->launch.observer = NULL;
    w->launch.decoded = NULL;
    w->launch.routes = NULL;
    w->launch.watch = (sim_watch){0};
    w->launch.faults = (sim_faults){0};
    w->launch.order = (sim_launch_order){0};
    w->launch.rules = (sim_rules){0};
    w->launch.objects = kb_alloc(count, sizeof *launch->objects);
    w->memories = kb_alloc(count, sizeof *w->memories);
    w->touched = kb_alloc(count, sizeof *w->touched);
    for (size_t i = 0; i < count; i++) {
        sim_object *object = &w->launch.objects[i];
        *object = launch->objects[i];
        object->history = (sim_history){0};
        if (!object->memory)
            continue;
        w->memories[i] = *object->memory;
        object->memory = &w->memories[i];
        if (object->memory->touched) {
            w->touched[i][SIM_READS].is_coarse = object->memory->touched[SIM_READS].is_coarse;
            object->memory->touched = w->touched[i];
        }
    }
}

static void retire_worker(worker *w)
{
    sim_launch *launch = w->team->launch;
    for (size_t i = 0; i < launch->object_count; i++) {
        sim_object *object = &launch->objects[i];
        const sim_ranges *read = &w->touched[i][SIM_READS];
        for (size_t k = 0; k < read->count; k++)
            sim_ranges_add(&object->memory->touched[SIM_READS], read->items[k].start,
                           read->items[k].end);
        free(read->items);
        if (object->variable.element_size == 0)
            object->variable.element_size = w->launch.objects[i].variable.element_size;
    }
    if (w->group)
        sim_group_destroy(&w->launch, w->group);
    sim_launch_free_state(&w->launch);
    free(w->memories);
    free(w->touched);
}

static bool run_group(worker *w, uint64_t index)
{
    sim_launch *launch = &w->launch;
    uint64_t before = launch->instructions;
    launch->instruction_limit = before + 2 * w->team->group_work + LONGEST_SURPRISE;
    sim_journal_begin_group(launch->journal);
    sim_group_start(launch, w->group, index);
    sim_group_run(launch, w->group);
    sim_journal_end_group(launch->journal, w->group, launch->instructions - before);
    return launch->stop == SIM_RUNNING && launch->faults.count == 0 && !launch->rules.last_scope &&
           !w->group->is_running;
}

/* Call it with the lock, which it lets go of meanwhile. */
static void run_batch(worker *w)
{
    team *t = w->team;
    uint64_t number = t->claimed++, order[SIM_SHUFFLED_GROUPS], done = 0;
    uint64_t first = t->first + number * t->batch_size;
    uint64_t count = KB_MIN(t->batch_size, t->count - number * t->batch_size);
    batch *b = &t->batches[number % t->window];
    sim_journal journal = b->journal;
    pthread_mutex_unlock(&t->lock);

    if (!w->group) {
        sim_decode(&w->launch);
        w->group = sim_group_create(&w->launch);
    }
    journal.size = 0;
    w->launch.journal = &journal;
    for (; done < count; done++) {
        size_t place = (first + done) % SIM_SHUFFLED_GROUPS;
        if (done == 0 || place == 0)
            sim_shuffle_groups(&w->launch, first + done - place, order);
        if (!run_group(w, order[place]))
            break;
    }
    w->launch.journal = NULL;

    pthread_mutex_lock(&t->lock);
    *b = (batch){journal, done, .is_ready = true, .has_failed = done < count};
    if (b->has_failed)
        t->batch_count = KB_MIN(t->batch_count, number + 1);
    pthread_cond_signal(&t->has_batch);
}

static bool can_claim(const team *t)
{
    return t->claimed < KB_MIN(t->batch_count, t->committed + t->window);
}

static void *help(void *context)
{
    worker *w = context;
    team *t = w->team;
    pthread_mutex_lock(&t->lock);
    while (t->claimed < t->batch_count)
        if (can_claim(t))
            run_batch(w);
        else
            pthread_cond_wait(&t->has_room, &t->lock);
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

/* Adds to *done, and returns whether the next batch is wanted. */
static bool commit_batch(sim_launch *launch, batch *b, sim_group *stand_in, uint64_t *done)
{
    size_t place = 0;
    for (uint64_t i = 0; i < b->groups; i++) {
        if (!sim_journal_commit(&b->journal, &place, launch, stand_in))
            return false;
        ++*done;
        sim_end_turn(launch);
        if (launch->stop != SIM_RUNNING)
            return false;
    }
    return !b->has_failed;
}

/* The caller's thread commits whenever it can, and helps otherwise. */
static uint64_t lead(team *t, worker *w)
{
    sim_group *stand_in = sim_group_create(t->launch);
    uint64_t done = 0;
    w->launch.observer = t->launch->observer;
    pthread_mutex_lock(&t->lock);
    while (t->committed < t->batch_count) {
        batch *next = &t->batches[t->committed % t->window];
        if (next->is_ready) {
            pthread_mutex_unlock(&t->lock);
            bool goes_on = commit_batch(t->launch, next, stand_in, &done);
            pthread_mutex_lock(&t->lock);
            next->is_ready = false;
            t->committed++;
            t->batch_count = goes_on ? t->batch_count : 0;
            if (t->claimed - t->committed <= t->window / 2) /* waking one is not free */
                pthread_cond_broadcast(&t->has_room);
        } else if (can_claim(t)) {
            run_batch(w);
        } else {
            pthread_cond_wait(&t->has_batch, &t->lock);
        }
    }
    pthread_cond_broadcast(&t->has_room);
    pthread_mutex_unlock(&t->lock);
    sim_group_destroy(t->launch, stand_in);
    return done;
}

/* Groups that wait, or tell each other anything, must see the buffers as they are. */
static bool can_run_ahead(const sim_launch *launch)
{
    const sim_survey *survey = &launch->survey;
    return launch->is_quick && launch->stop == SIM_RUNNING && !launch->faults.is_ending &&
           !launch->rules.last_scope && !survey->has_fences && !survey->uses_atomics &&
           !survey->may_wait && !survey->prints && !survey->has_async_copies;
}

static size_t count_workers(const sim_launch *launch, uint64_t count, uint64_t group_work)
{
    double useful = KB_MIN((double)group_work * (double)count / WORK_FOR_A_THREAD, (double)count);
    size_t fitting = ((size_t)GROUPS_MIB << 20) / sim_group_size(launch);
    useful = KB_MIN(useful, (double)KB_MIN(fitting, MOST_WORKERS));
    return useful < 2 || !can_run_ahead(launch) ? 1 : KB_MIN((size_t)useful, kb_core_count());
}

uint64_t sim_run_ahead(sim_launch *launch, uint64_t first, uint64_t count, uint64_t group_work)
{
    size_t worker_count = count_workers(launch, count, group_work), started = 1;
    if (worker_count < 2)
        return 0;
    team t = {launch,
              first,
              count,
              .batch_size = WORK_FOR_A_BATCH / group_work + 1,
              .group_work = group_work,
              .window = BATCHES_FOR_A_WORKER * worker_count,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .has_room = PTHREAD_COND_INITIALIZER,
              .has_batch = PTHREAD_COND_INITIALIZER};
    t.batch_count = (count + t.batch_size - 1) / t.batch_size;
    t.batches = kb_alloc(t.window, sizeof *t.batches);
    for (size_t i = 0; i < t.window; i++)
        t.batches[i].journal.limit = ((size_t)JOURNALS_MIB << 20) / t.window;

    worker *workers = kb_alloc(worker_count, sizeof *workers);
    for (size_t i = 0; i < worker_count; i++)
        prepare_worker(&t, &workers[i]);
    while (started < worker_count &&
           pthread_create(&workers[started].thread, NULL, help, &workers[started]) == 0)
        started++;
    uint64_t done = lead(&t, workers);
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);

    for (size_t i = 0; i < worker_count; i++)
        retire_worker(&workers[i]);
    for (size_t i = 0; i < t.window; i++)
        free(t.batches[i].journal.bytes);
    free(t.batches);
    free(workers);
    return done;
}
