/* Queues a command, hands it to the runtime when its turn comes, and waits for it. */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/commands.h"

static cl_event *blocked; /* oldest first */
static size_t blocked_count;
static uint64_t wait_count;
static size_t subqueues_in_use; /* those with a command that is not seen */

static bool is_done(cl_event event)
{
    return event->status <= CL_COMPLETE;
}

void icd_work_holds(icd_work *work, void *object)
{
    work->held[work->held_count++] = icd_hold(object);
}

static void free_work(icd_work **work)
{
    for (size_t i = 0; *work && i < (*work)->held_count; i++)
        icd_drop((*work)->held[i]);
    free(*work);
    *work = NULL;
}

/* ---- Doing ---- */

static icd_subqueue *choose_subqueue(cl_event event)
{
    cl_command_queue queue = event->queue;
    if (!(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
        return &queue->subqueues[0];
    for (size_t i = 0; i < event->after_count; i++) {
        cl_event earlier = event->after[i];
        if (earlier->queue == queue && earlier->subqueue && earlier->subqueue->last == earlier)
            return earlier->subqueue;
    }
    for (size_t i = 0; i < queue->subqueue_count; i++)
        if (!queue->subqueues[i].last)
            return &queue->subqueues[i];
    if (queue->subqueue_count < ICD_MAX_SUBQUEUES &&
        kb_queue_create(kb_compat_device(), &queue->subqueues[queue->subqueue_count].queue) ==
            KB_OK)
        return &queue->subqueues[queue->subqueue_count++];
    return &queue->subqueues[event->turn % queue->subqueue_count];
}

static cl_int run_work(cl_event event)
{
    const icd_work *work = event->work;
    kb_queue *queue = event->subqueue->queue;
    kb_event **timer = event->queue->properties & CL_QUEUE_PROFILING_ENABLE ? &event->timer : NULL;

    /* Finding a line is slow, so it is left out where no finding could name it. */
    bool is_launch =
        event->command == CL_COMMAND_NDRANGE_KERNEL || event->command == CL_COMMAND_TASK;
    bool may_be_named =
        is_launch || subqueues_in_use > 1 || event->needs_mark || event->uses_program_memory;
    kb_compat_site site = may_be_named ? icd_line_of(event->object.made) : (kb_compat_site){0};
    kb_site_enter(site.file, site.line);
    kb_status status = kb_site_leave(work->run(work, queue, timer));
    cl_int code = icd_from_runtime(status);
    if (status != KB_HAZARD)
        return code;

    /* The rest of the run means more with the wait that was missing. The runtime has run a kernel
     * all the same, but has dropped a copy. */
    icd_from_runtime(kb_device_finish(kb_compat_device()));
    return is_launch ? code : icd_from_runtime(work->run(work, queue, timer));
}

static cl_int join_subqueue(cl_event event)
{
    icd_subqueue *subqueue = event->subqueue = choose_subqueue(event);
    subqueues_in_use += !subqueue->last;
    subqueue->last = event;
    for (size_t i = 0; i < event->after_count; i++)
        if (event->after[i]->mark && event->after[i]->subqueue != subqueue)
            ICD_TRY(icd_from_runtime(kb_queue_wait(subqueue->queue, event->after[i]->mark)));
    for (size_t i = 0; i < event->listed_count; i++)
        if (event->after[i]->status < 0)
            return CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return CL_SUCCESS;
}

static bool try_to_do(cl_event event)
{
    static uint64_t turns;
    for (size_t i = 0; i < event->after_count; i++)
        if (!is_done(event->after[i]))
            return false;
    event->turn = ++turns;
    event->status = join_subqueue(event);
    if (event->work && event->status == CL_COMPLETE)
        event->status = run_work(event);
    if (event->needs_mark)
        icd_from_runtime(kb_queue_mark(event->subqueue->queue, &event->mark));
    if (event->engine == KB_LANE_DOWNLOAD && event->status == CL_COMPLETE)
        icd_watch_read(event);
    if (event->uses_program_memory && event->status == CL_COMPLETE)
        icd_watch_memory(event);
    if (event->work && !event->work->is_needed_until_seen)
        free_work(&event->work);
    icd_post_callbacks(event);
    return true;
}

/* A command follows only older ones, so one pass is enough. */
void icd_advance(void)
{
    size_t kept = 0;
    for (size_t i = 0; i < blocked_count; i++)
        if (!try_to_do(blocked[i]))
            blocked[kept++] = blocked[i];
    blocked_count = kept;
    icd_wake();
}

/* ---- Waiting ---- */

static void leave_queue(cl_event event)
{
    cl_command_queue queue = event->queue;
    queue->host_copies -= event->uses_program_memory;
    if (queue->barrier == event)
        queue->barrier = NULL;
    if (event->subqueue->last == event) {
        event->subqueue->last = NULL;
        subqueues_in_use--;
    }
    for (size_t i = queue->loose_count; i-- > 0;)
        if (queue->loose[i] == event) {
            queue->loose[i] = queue->loose[--queue->loose_count];
            break;
        }
}

static void retire(cl_event event)
{
    leave_queue(event);
    icd_unwatch_read(event);
    icd_unwatch_memory(event);
    kb_event_destroy(event->mark);
    kb_event_destroy(event->timer);
    event->mark = event->timer = NULL;
    free_work(&event->work);
    while (event->after_count > 0)
        icd_drop(event->after[--event->after_count]);
    free(event->after);
    icd_drop(event);
}

static int by_turn(const void *a, const void *b)
{
    uint64_t first = (*(const cl_event *)a)->turn, second = (*(const cl_event *)b)->turn;
    return (first > second) - (first < second);
}

void icd_see(cl_event event)
{
    if (event->is_seen)
        return;
    icd_check_watched_memory();
    icd_from_runtime(event->mark ? kb_event_wait(event->mark)
                                 : kb_queue_finish(event->subqueue->queue));
    cl_event *seen = NULL;
    size_t count = 0;
    event->is_seen = true;
    ICD_APPEND(seen, count, event);
    for (size_t next = 0; next < count; next++)
        for (size_t i = 0; i < seen[next]->after_count; i++) {
            cl_event earlier = seen[next]->after[i];
            if (!earlier->is_seen)
                ICD_APPEND(seen, count, earlier);
            earlier->is_seen = true;
        }
    qsort(seen, count, sizeof(cl_event), by_turn);
    for (size_t i = 0; i < count; i++)
        icd_place_in_time(seen[i]);
    while (count > 0) /* newest first, as the runtime's lists are */
        retire(seen[--count]);
    free(seen);
}

uint64_t icd_wait_count(void)
{
    return wait_count;
}

void icd_count_wait(void)
{
    wait_count++;
}

cl_int icd_wait(cl_event event)
{
    cl_int code = CL_SUCCESS;
    icd_count_wait();
    icd_hold(event);
    while (!is_done(event) && !icd_is_alone())
        icd_sleep();
    if (is_done(event))
        icd_see(event);
    else
        code = ICD_FAULT(CL_OUT_OF_RESOURCES, KB_CAUSE_USER_EVENT_UNSET, 0);
    if (event->status < 0)
        code = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    icd_drop(event);
    icd_await_callbacks();
    return code;
}

/* ---- Queueing ---- */

static cl_int check_wait_list(cl_command_queue queue, const icd_events *events)
{
    if (!events->list != !events->count)
        return icd_refuse(CL_INVALID_EVENT_WAIT_LIST, "the wait list is %s, but its length is %u",
                          events->list ? "given" : "NULL", events->count);
    for (cl_uint i = 0; i < events->count; i++) {
        const icd_object *listed = icd_lookup(events->list[i]);
        if (!listed || listed->type != ICD_EVENT)
            return icd_refuse(CL_INVALID_EVENT_WAIT_LIST,
                              "item %u of the wait list is no event; has a command set it?", i);
        cl_int code = icd_check_in(queue->object.context, ICD_EVENT, listed);
        ICD_TRY(code == CL_INVALID_EVENT ? CL_INVALID_EVENT_WAIT_LIST : code);
    }
    return CL_SUCCESS;
}

static void follow(cl_event event, cl_event earlier)
{
    if (earlier)
        ICD_APPEND(event->after, event->after_count, icd_hold(earlier));
}

static void take_place(cl_event event, const icd_events *events)
{
    cl_command_queue queue = event->queue;
    bool is_in_order = !(queue->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    bool is_barrier = event->command == CL_COMMAND_BARRIER;
    bool follows_all = (is_barrier || event->command == CL_COMMAND_MARKER) && events->count == 0;
    event->needs_mark = events->out || !is_in_order;
    event->listed_count = events->count;
    for (cl_uint i = 0; i < events->count; i++)
        follow(event, events->list[i]);
    follow(event, queue->barrier);
    for (size_t i = 0; follows_all && i < queue->loose_count; i++)
        follow(event, queue->loose[i]);
    if (follows_all)
        queue->loose_count = 0;
    if (is_in_order || is_barrier)
        queue->barrier = event;
    else
        ICD_APPEND(queue->loose, queue->loose_count, event);
}

cl_int icd_enqueue(cl_command_queue queue, cl_uint command, icd_work *work,
                   const icd_events *events, bool blocks)
{
    cl_int code = check_wait_list(queue, events);
    if (code != CL_SUCCESS) {
        free_work(&work);
        return code;
    }
    cl_event event = icd_hold(icd_new_event(queue->object.context, queue, command));
    if (work) {
        event->work = work;
        event->engine = work->engine;
        event->microseconds = work->microseconds;
        event->uses_program_memory = work->uses_program_memory && !blocks;
        queue->host_copies += event->uses_program_memory;
    }
    take_place(event, events);
    if (!try_to_do(event))
        ICD_APPEND(blocked, blocked_count, event);
    else if (event->status != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        code = event->status;
    if (blocks && code == CL_SUCCESS)
        code = icd_wait(event);
    if (blocks && event->engine == KB_LANE_UPLOAD)
        event->waits = wait_count;
    if (events->out && code == CL_SUCCESS)
        *events->out = event;
    else
        icd_release(ICD_EVENT, event);
    return code;
}
