/* A graph is a list of steps, each of which names those that it follows. graphs.c builds one by
 * hand, capture.c from a stream's calls, and graph_launch.c runs it. */
#ifndef KB_COMPAT_CUDART_GRAPHS_H
#define KB_COMPAT_CUDART_GRAPHS_H

#include "compat/cudart/compiler_calls.h"
#include "compat/cudart/include/kb_graphs.h"
#include "compat/cudart/transfer.h"

/* Indices of steps, each at most once. Start from {0}. */
typedef struct {
    size_t count, *items;
} cudart_indices;

void cudart_indices_add(cudart_indices *set, size_t index);
void cudart_indices_merge(cudart_indices *set, const cudart_indices *other);
void cudart_indices_free(cudart_indices *set);

typedef struct {
    cudaGraphNodeType type;
    cudart_call made;
    cudart_indices after;
    cudaGraphNode_t node;
    cudaKernelNodeParams launch; /* without its arguments, which are packed below */
    kb_text arguments;
    cudart_transfer transfer; /* of a copy or a fill */
    int value;                /* of a fill */
    cudaHostNodeParams call;
} cudart_step;

struct CUgraph_st {
    cudart_handle handle;
    size_t count;
    cudart_step *steps;
};

struct CUgraphNode_st {
    cudart_handle handle;
    cudaGraph_t graph;
    size_t index;
};

/* Makes it a kernel's step, with a copy of the arguments as they are now. */
cudaError_t cudart_set_launch(cudart_step *step, const cudaKernelNodeParams *launch);

/* Gives the graph the step, which the current call has made, and returns its index. */
size_t cudart_add_step(cudaGraph_t graph, cudart_step step);
cudart_step cudart_copy_step(const cudart_step *step);
void cudart_free_steps(cudart_step *steps, size_t count);

/* launch.c: as cudaLaunchKernel(), within the current call. */
cudaError_t cudart_launch(const cudaKernelNodeParams *given, cudaStream_t stream);

/* ---- capture.c ---- */

bool cudart_is_capturing(cudaStream_t stream);

/* Takes the step over, for a stream that is capturing. */
cudaError_t cudart_capture(cudaStream_t stream, cudart_step step);

/* Where an event was recorded, if that was in a capture. Start from {0}. */
typedef struct {
    uint64_t capture;
    cudart_indices steps;
} cudart_captured_mark;

cudaError_t cudart_capture_mark(cudaStream_t stream, cudart_captured_mark *out);

/* Whether its capture is still going on. */
bool cudart_is_captured(const cudart_captured_mark *mark);
cudaError_t cudart_capture_wait(cudaStream_t stream, const cudart_captured_mark *mark);

/* Each fails, and spoils the capture, where CUDA does: for a command on the stream, for a wait on
 * it, for a wait on a captured event, and for a call on the whole device. */
cudaError_t cudart_check_uncaptured(cudaStream_t stream);
cudaError_t cudart_check_may_wait(cudaStream_t stream);
cudaError_t cudart_check_may_wait_for(const cudart_captured_mark *mark);
cudaError_t cudart_check_no_capture(bool even_if_relaxed);

#endif
