/* Graphs and stream capture. Whoever includes it has declared dim3. */
#ifndef KB_GRAPHS_H
#define KB_GRAPHS_H

#include "cuda_runtime_api.h"

/* clang-format off */
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;

typedef enum cudaStreamCaptureMode { cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed } cudaStreamCaptureMode;
typedef enum cudaStreamCaptureStatus { cudaStreamCaptureStatusNone, cudaStreamCaptureStatusActive, cudaStreamCaptureStatusInvalidated } cudaStreamCaptureStatus;
typedef enum cudaGraphNodeType { cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeMemset, cudaGraphNodeTypeHost, cudaGraphNodeTypeGraph, cudaGraphNodeTypeEmpty } cudaGraphNodeType;
typedef enum cudaGraphExecUpdateResult { cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError, cudaGraphExecUpdateErrorTopologyChanged, cudaGraphExecUpdateErrorNodeTypeChanged } cudaGraphExecUpdateResult;

typedef struct cudaGraphExecUpdateResultInfo { cudaGraphExecUpdateResult result; cudaGraphNode_t errorNode, errorFromNode; } cudaGraphExecUpdateResultInfo;
typedef struct cudaKernelNodeParams { void *func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra; } cudaKernelNodeParams;
typedef struct cudaMemsetParams { void *dst; size_t pitch; unsigned value, elementSize; size_t width, height; } cudaMemsetParams;
typedef struct cudaHostNodeParams { cudaHostFn_t fn; void *userData; } cudaHostNodeParams;

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode, KB_AT);
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *out, KB_AT);
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *out, KB_AT);

#define KB_NEW_NODE cudaGraphNode_t *out, cudaGraph_t graph, const cudaGraphNode_t *after, size_t count
cudaError_t cudaGraphCreate(cudaGraph_t *out, unsigned flags, KB_AT);
cudaError_t cudaGraphClone(cudaGraph_t *out, cudaGraph_t graph, KB_AT);
cudaError_t cudaGraphDestroy(cudaGraph_t graph, KB_AT);
cudaError_t cudaGraphAddKernelNode(KB_NEW_NODE, const cudaKernelNodeParams *launch, KB_AT);
cudaError_t cudaGraphAddMemcpyNode(KB_NEW_NODE, const cudaMemcpy3DParms *copy, KB_AT);
cudaError_t cudaGraphAddMemcpyNode1D(KB_NEW_NODE, void *to, const void *from, size_t size, cudaMemcpyKind kind, KB_AT);
cudaError_t cudaGraphAddMemsetNode(KB_NEW_NODE, const cudaMemsetParams *fill, KB_AT);
cudaError_t cudaGraphAddHostNode(KB_NEW_NODE, const cudaHostNodeParams *call, KB_AT);
cudaError_t cudaGraphAddEmptyNode(KB_NEW_NODE, KB_AT);
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, size_t count, KB_AT);
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count, KB_AT);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *out, KB_AT);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *launch, KB_AT);

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *out, cudaGraph_t graph, unsigned long long flags KB_OR(0), KB_AT);
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t exec, cudaGraphNode_t node, const cudaKernelNodeParams *launch, KB_AT);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *out, KB_AT);
cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream, KB_AT);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec, KB_AT);

#ifdef __cplusplus
}

/* The forms of CUDA 11, and of 12 or 13. */
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *out, cudaGraph_t graph, unsigned long long flags = 0, KB_AT) { return cudaGraphInstantiateWithFlags(out, graph, flags, at); }
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *out, cudaGraph_t graph, cudaGraphNode_t *, char *, size_t, KB_AT) { return cudaGraphInstantiateWithFlags(out, graph, 0, at); }
inline cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to, decltype(nullptr), size_t count, KB_AT) { return cudaGraphAddDependencies(graph, from, to, count, at); }
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphNode_t *node, cudaGraphExecUpdateResult *result, KB_AT)
{
    cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError};
    cudaError_t error = cudaGraphExecUpdate(exec, graph, &info, at);
    if (node) *node = info.errorNode;
    if (result) *result = info.result;
    return error;
}
#endif
/* clang-format on */

#endif
