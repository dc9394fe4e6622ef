/* Runs a graph as ordinary commands. Steps that nothing orders go to different streams, so that a
 * missing edge is found as a missing wait would be. */
#include <string.h>

#include "compat/cudart/graphs.h"

enum { MAX_LANES = 16 };

typedef struct CUgraphExec_st {
    cudart_handle handle;
    size_t count;
    cudart_step *steps;
    size_t *order, *lane_of;
    size_t lane_count;
} executable;

static bool follows_only(const cudart_step *step, const bool *is_placed)
{
    for (size_t i = 0; i < step->after.count; i++)
        if (!is_placed[step->after.items[i]])
            return false;
    return true;
}

/* A step goes on from one that it follows, if that is still the last in its lane. */
static void choose_lane(executable *exec, size_t index, size_t last[MAX_LANES])
{
    const cudart_indices *after = &exec->steps[index].after;
    size_t lane = SIZE_MAX;
    for (size_t i = 0; i < after->count; i++)
        if (last[exec->lane_of[after->items[i]]] == after->items[i])
            lane = KB_MIN(lane, exec->lane_of[after->items[i]]);
    if (lane == SIZE_MAX)
        lane = exec->lane_count < MAX_LANES ? exec->lane_count++ : index % MAX_LANES;
    exec->lane_of[index] = lane;
    last[lane] = index;
}

/* False if the edges make a cycle. */
static bool plan(executable *exec)
{
    bool *is_placed = kb_alloc(exec->count + 1, sizeof *is_placed);
    size_t placed = 0, last[MAX_LANES] = {0};
    for (size_t before = SIZE_MAX; placed != before && placed < exec->count;) {
        before = placed;
        for (size_t i = 0; i < exec->count; i++)
            if (!is_placed[i] && follows_only(&exec->steps[i], is_placed)) {
                is_placed[exec->order[placed++] = i] = true;
                choose_lane(exec, i, last);
            }
    }
    free(is_placed);
    return placed == exec->count;
}

static void destroy(executable *exec)
{
    cudart_free_steps(exec->steps, exec->count);
    free(exec->order);
    free(exec->lane_of);
    cudart_destroy_handle(&exec->handle);
}

static cudart_step *steps_of(cudaGraph_t graph)
{
    cudart_step *steps = kb_alloc(graph->count + 1, sizeof *steps);
    for (size_t i = 0; i < graph->count; i++)
        steps[i] = cudart_copy_step(&graph->steps[i]);
    return steps;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *out, cudaGraph_t graph,
                                          unsigned long long flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    (void)flags;
    CUDART_TRY(cudart_check_out((const void *)out));
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    executable *exec = cudart_new_handle(CUDART_EXECUTABLE, sizeof *exec);
    exec->count = graph->count;
    exec->steps = steps_of(graph);
    exec->order = kb_alloc(exec->count + 1, sizeof *exec->order);
    exec->lane_of = kb_alloc(exec->count + 1, sizeof *exec->lane_of);
    if (!plan(exec)) {
        destroy(exec);
        return cudart_refuse(cudaErrorInvalidValue, "the graph's dependencies make a cycle");
    }
    *out = exec;
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_EXECUTABLE, exec));
    destroy(exec);
    return cudaSuccess;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *launch, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_EXECUTABLE, exec));
    CUDART_TRY(cudart_check_handle(CUDART_NODE, node));
    if (node->index >= exec->count || exec->steps[node->index].node != node)
        return cudart_refuse(cudaErrorInvalidValue,
                             "the node is not of the graph it was made from");
    return cudart_set_launch(&exec->steps[node->index], launch);
}

static cudaGraphExecUpdateResult difference(const cudart_step *a, const cudart_step *b)
{
    if (a->after.count != b->after.count ||
        (a->after.count &&
         memcmp(a->after.items, b->after.items, a->after.count * sizeof(size_t)) != 0))
        return cudaGraphExecUpdateErrorTopologyChanged;
    return a->type == b->type ? cudaGraphExecUpdateSuccess
                              : cudaGraphExecUpdateErrorNodeTypeChanged;
}

/* A program that gets the error makes a new one, so that is nothing to warn of. */
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *out, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_EXECUTABLE, exec));
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    CUDART_TRY(cudart_check_out(out));
    *out = (cudaGraphExecUpdateResultInfo){exec->count == graph->count
                                               ? cudaGraphExecUpdateSuccess
                                               : cudaGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; !out->result && i < exec->count; i++) {
        out->result = difference(&exec->steps[i], &graph->steps[i]);
        out->errorNode = out->result ? graph->steps[i].node : NULL;
    }
    if (out->result)
        return cudart_fail(cudaErrorGraphExecUpdateFailure);
    cudart_step *steps = steps_of(graph);
    for (size_t i = 0; i < exec->count; i++)
        steps[i].node = exec->steps[i].node;
    cudart_free_steps(exec->steps, exec->count);
    exec->steps = steps;
    return cudaSuccess;
}

static cudaError_t launch_kernel(const cudart_step *step, cudaStream_t stream)
{
    kb_kernel *kernel = NULL;
    void *arguments[KB_MAX_ARGS];
    cudaKernelNodeParams launch = step->launch;
    CUDART_TRY(cudart_find_kernel(launch.func, &kernel));
    for (size_t i = 0, at = 0; i < kernel->param_count; i++) {
        arguments[i] = step->arguments.data + at;
        at += cudart_argument_size(&kernel->params[i]);
    }
    launch.kernelParams = arguments;
    return cudart_launch(&launch, stream);
}

/* Its findings name the call that made it. */
static cudaError_t carry_out(const cudart_step *step, cudaStream_t stream)
{
    kb_cuda_site at = {step->made.site.file, step->made.site.line};
    __attribute__((cleanup(cudart_leave), unused)) const cudart_call outer =
        cudart_enter(step->made.name, at);
    cudart_transfer transfer = step->transfer;
    transfer.stream = stream;
    transfer.is_async = true;
    switch (step->type) {
    case cudaGraphNodeTypeKernel:
        return launch_kernel(step, stream);
    case cudaGraphNodeTypeMemcpy:
        return cudart_copy(&transfer);
    case cudaGraphNodeTypeMemset:
        return cudart_fill(&transfer, step->value);
    case cudaGraphNodeTypeHost:
        return cudaLaunchHostFunc(stream, step->call.fn, step->call.userData, at);
    default:
        return cudaSuccess;
    }
}

static cudaError_t mark(cudaStream_t stream, kb_event **out)
{
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return cudart_settle(kb_queue_mark(queue, out));
}

static cudaError_t follow(cudaStream_t stream, kb_event *event)
{
    kb_queue *queue = NULL;
    CUDART_TRY(cudart_begin_command(stream, &queue));
    return cudart_settle(kb_queue_wait(queue, event));
}

/* `ends` has room for each step's end, and then for the graph's start. Lane 0 is the program's
 * stream. The others belong to the launch, so that two graphs' are not ordered. */
static cudaError_t run_lanes(const executable *exec, cudaStream_t *lanes, kb_event **ends)
{
    bool branches = exec->lane_count > 1;
    if (branches)
        CUDART_TRY(mark(lanes[0], &ends[exec->count]));
    for (size_t lane = 1; lane < exec->lane_count; lane++) {
        CUDART_TRY(
            cudaStreamCreateWithFlags(&lanes[lane], cudaStreamNonBlocking, (kb_cuda_site){0}));
        CUDART_TRY(follow(lanes[lane], ends[exec->count]));
    }
    for (size_t i = 0; i < exec->count; i++) {
        size_t index = exec->order[i];
        const cudart_step *step = &exec->steps[index];
        cudaStream_t stream = lanes[exec->lane_of[index]];
        for (size_t e = 0; branches && e < step->after.count; e++)
            CUDART_TRY(follow(stream, ends[step->after.items[e]]));
        CUDART_TRY(carry_out(step, stream));
        if (branches)
            CUDART_TRY(mark(stream, &ends[index]));
    }
    for (size_t i = 0; i < exec->count; i++)
        if (exec->lane_of[i] != 0)
            CUDART_TRY(follow(lanes[0], ends[i]));
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_EXECUTABLE, exec));
    CUDART_TRY(cudart_check_uncaptured(stream));
    cudaStream_t lanes[MAX_LANES] = {stream};
    kb_event **ends = (kb_event **)kb_alloc(exec->count + 1, sizeof(kb_event *));
    cudaError_t error = run_lanes(exec, lanes, ends);
    for (size_t i = 0; i <= exec->count; i++)
        kb_event_destroy(ends[i]);
    for (size_t lane = 1; lane < MAX_LANES && lanes[lane]; lane++)
        cudaStreamDestroy(lanes[lane], at);
    free((void *)ends);
    return error;
}
