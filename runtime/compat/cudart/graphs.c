/* Building a graph node by node. */
#include "compat/cudart/graphs.h"

void cudart_indices_add(cudart_indices *set, size_t index)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == index)
            return;
    *KB_PUSH(set->items, set->count) = index;
}

void cudart_indices_merge(cudart_indices *set, const cudart_indices *other)
{
    for (size_t i = 0; i < other->count; i++)
        cudart_indices_add(set, other->items[i]);
}

void cudart_indices_free(cudart_indices *set)
{
    free(set->items);
    *set = (cudart_indices){0};
}

cudaError_t cudart_set_launch(cudart_step *step, const cudaKernelNodeParams *launch)
{
    kb_kernel *kernel = NULL;
    if (!launch || step->type != cudaGraphNodeTypeKernel)
        return cudart_refuse(cudaErrorInvalidValue, "it takes a kernel's node and parameters");
    if (launch->extra)
        return cudart_unsupported("a kernel's arguments in `extra`");
    CUDART_TRY(cudart_find_kernel(launch->func, &kernel));
    if (kernel->param_count > 0 && !launch->kernelParams)
        return cudart_refuse(cudaErrorInvalidValue, "kernelParams is null");
    kb_text_free(&step->arguments);
    for (size_t i = 0; i < kernel->param_count; i++)
        kb_text_append(&step->arguments, launch->kernelParams[i],
                       cudart_argument_size(&kernel->params[i]));
    step->launch = *launch;
    step->launch.kernelParams = NULL;
    return cudaSuccess;
}

size_t cudart_add_step(cudaGraph_t graph, cudart_step step)
{
    step.made = step.made.name ? step.made : *cudart_current_call();
    step.node = cudart_new_handle(CUDART_NODE, sizeof *step.node);
    step.node->graph = graph;
    step.node->index = graph->count;
    *KB_PUSH(graph->steps, graph->count) = step;
    return step.node->index;
}

cudart_step cudart_copy_step(const cudart_step *step)
{
    cudart_step copy = *step;
    copy.after = (cudart_indices){0};
    copy.arguments = (kb_text){0};
    cudart_indices_merge(&copy.after, &step->after);
    kb_text_append(&copy.arguments, kb_text_string(&step->arguments), step->arguments.length);
    return copy;
}

void cudart_free_steps(cudart_step *steps, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cudart_indices_free(&steps[i].after);
        kb_text_free(&steps[i].arguments);
    }
    free(steps);
}

cudaError_t cudaGraphCreate(cudaGraph_t *out, unsigned flags, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_out(out));
    if (flags != 0)
        return cudart_refuse(cudaErrorInvalidValue, "its flags must be 0");
    *out = cudart_new_handle(CUDART_GRAPH, sizeof **out);
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *out, cudaGraph_t graph, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    CUDART_TRY(cudaGraphCreate(out, 0, at));
    for (size_t i = 0; i < graph->count; i++)
        cudart_add_step(*out, cudart_copy_step(&graph->steps[i]));
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    for (size_t i = 0; i < graph->count; i++)
        cudart_destroy_handle(&graph->steps[i].node->handle);
    cudart_free_steps(graph->steps, graph->count);
    cudart_destroy_handle(&graph->handle);
    return cudaSuccess;
}

static cudaError_t check_nodes(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count)
{
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    if (count > 0 && !nodes)
        return cudart_refuse(cudaErrorInvalidValue, "its list of %zu nodes is null", count);
    for (size_t i = 0; i < count; i++) {
        CUDART_TRY(cudart_check_handle(CUDART_NODE, nodes[i]));
        if (nodes[i]->graph != graph)
            return cudart_refuse(cudaErrorInvalidValue, "a node belongs to another graph");
    }
    return cudaSuccess;
}

/* `launch` is for a kernel's step. */
static cudaError_t add_node(KB_NEW_NODE, cudart_step step, const cudaKernelNodeParams *launch)
{
    CUDART_TRY(cudart_check_out((const void *)out));
    CUDART_TRY(check_nodes(graph, after, count));
    if (step.type == cudaGraphNodeTypeKernel)
        CUDART_TRY(cudart_set_launch(&step, launch));
    for (size_t i = 0; i < count; i++)
        cudart_indices_add(&step.after, after[i]->index);
    size_t index = cudart_add_step(graph, step);
    *out = graph->steps[index].node;
    return cudaSuccess;
}

#define ADD_NODE(...) add_node(out, graph, after, count, (cudart_step){__VA_ARGS__}, NULL)

cudaError_t cudaGraphAddKernelNode(KB_NEW_NODE, const cudaKernelNodeParams *launch, kb_cuda_site at)
{
    CUDART_CALL(at);
    return add_node(out, graph, after, count, (cudart_step){cudaGraphNodeTypeKernel}, launch);
}

cudaError_t cudaGraphAddMemcpyNode(KB_NEW_NODE, const cudaMemcpy3DParms *copy, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (!copy || copy->srcArray || copy->dstArray)
        return cudart_refuse(cudaErrorInvalidValue, "start its parameters from {0}");
    if (copy->extent.depth > 1)
        return cudart_unsupported("a node that copies several slices");
    return ADD_NODE(cudaGraphNodeTypeMemcpy,
                    .transfer = {cudart_slice_of(copy->dstPtr, copy->dstPos, 0),
                                 cudart_slice_of(copy->srcPtr, copy->srcPos, 0), copy->extent.width,
                                 copy->extent.height * copy->extent.depth, copy->kind});
}

cudaError_t cudaGraphAddMemcpyNode1D(KB_NEW_NODE, void *to, const void *from, size_t size,
                                     cudaMemcpyKind kind, kb_cuda_site at)
{
    CUDART_CALL(at);
    return ADD_NODE(cudaGraphNodeTypeMemcpy, .transfer = {{to}, {(char *)from}, size, 1, kind});
}

cudaError_t cudaGraphAddMemsetNode(KB_NEW_NODE, const cudaMemsetParams *fill, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (!fill || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4))
        return cudart_refuse(cudaErrorInvalidValue, "its elementSize must be 1, 2 or 4");
    return ADD_NODE(cudaGraphNodeTypeMemset, .value = (int)fill->value,
                    .transfer = {{fill->dst, fill->pitch},
                                 .width = fill->width * fill->elementSize,
                                 .height = fill->height,
                                 .element_size = fill->elementSize});
}

cudaError_t cudaGraphAddHostNode(KB_NEW_NODE, const cudaHostNodeParams *call, kb_cuda_site at)
{
    CUDART_CALL(at);
    if (!call || !call->fn)
        return cudart_refuse(cudaErrorInvalidValue, "its function is null");
    return ADD_NODE(cudaGraphNodeTypeHost, .call = *call);
}

cudaError_t cudaGraphAddEmptyNode(KB_NEW_NODE, kb_cuda_site at)
{
    CUDART_CALL(at);
    return ADD_NODE(cudaGraphNodeTypeEmpty);
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(check_nodes(graph, from, count));
    CUDART_TRY(check_nodes(graph, to, count));
    for (size_t i = 0; i < count; i++)
        cudart_indices_add(&graph->steps[to[i]->index].after, from[i]->index);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count,
                              kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_GRAPH, graph));
    CUDART_TRY(cudart_check_out(count));
    for (size_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < graph->count ? graph->steps[i].node : NULL;
    *count = nodes ? KB_MIN(*count, graph->count) : graph->count;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *out, kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_NODE, node));
    CUDART_TRY(cudart_check_out(out));
    *out = node->graph->steps[node->index].type;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *launch,
                                         kb_cuda_site at)
{
    CUDART_CALL(at);
    CUDART_TRY(cudart_check_handle(CUDART_NODE, node));
    return cudart_set_launch(&node->graph->steps[node->index], launch);
}
