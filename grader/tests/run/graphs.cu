// Graphs, captured and built by hand, with a memory pool and NVTX's ranges.
#include <cstdio>
#include <nvtx3/nvToolsExt.h>

__global__ void add(int *to, const int *from, int more)
{
    to[threadIdx.x] += from[threadIdx.x] + more;
}

static void CUDART_CB show(void *values)
{
    printf("%d ", *(int *)values);
}

static cudaStream_t stream, side;
static cudaEvent_t forked, joined;
static int *a, *b, *c, *host;

static cudaGraph_t capture(int more, bool joins)
{
    cudaGraph_t graph;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMemsetAsync(b, 0, 32, stream);
    cudaMemsetAsync(c, 0, 32, stream);
    cudaEventRecord(forked, stream);
    cudaStreamWaitEvent(side, forked);
    add<<<1, 8, 0, side>>>(c, a, more);
    add<<<1, 8, 0, stream>>>(b, a, 1);
    cudaEventRecord(joined, side);
    if (joins)
        cudaStreamWaitEvent(stream, joined);
    add<<<1, 8, 0, stream>>>(b, c, 0);
    cudaMemcpyAsync(host, b, 32, cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, show, host);
    if (cudaError_t error = cudaStreamEndCapture(stream, &graph)) /* warns: failed-call */
        printf("%s ", cudaGetErrorName(error));
    return graph;
}

static void byHand(bool hasEdge)
{
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    cudaGraphNode_t fill, sum, copy;
    int more = 1;
    void *arguments[] = {&b, &a, &more};
    cudaMemsetParams thousands = {b, 0, 1000, sizeof *b, 8, 1};
    cudaKernelNodeParams launch = {(void *)add, 1, 8, 0, arguments};
    cudaGraphCreate(&graph, 0);
    cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &thousands);
    cudaGraphAddKernelNode(&sum, graph, &fill, hasEdge, &launch); /* always: missing-wait */
    cudaGraphAddMemcpyNode1D(&copy, graph, &fill, 1, host, b, 32, cudaMemcpyDefault);
    cudaGraphAddDependencies(graph, &sum, &copy, NULL, 1);
    cudaGraphInstantiate(&exec, graph, NULL, NULL, 0);
    more = 2; // the graph has its own copy
    for (int round = 0; round < 2; round++) {
        cudaGraphLaunch(exec, stream);
        cudaStreamSynchronize(stream);
        if (hasEdge)
            show(host);
        cudaGraphExecKernelNodeSetParams(exec, sum, &launch);
    }
    cudaGraphExecDestroy(exec);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(exec, stream); /* always: use-after-free */
}

int main()
{
    nvtxEventAttributes_t range = {NVTX_VERSION, NVTX_EVENT_ATTRIB_STRUCT_SIZE};
    range.message.ascii = "all";
    nvtxRangePushEx(&range);
    cudaMemPool_t pool;
    uint64_t used, peak;
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&forked);
    cudaEventCreate(&joined);
    cudaDeviceGetDefaultMemPool(&pool, 0);
    cudaMallocAsync(&a, 32, stream);
    cudaMallocAsync(&b, 32, pool, stream);
    cudaMalloc(&c, 32);
    cudaMallocHost(&host, 32);

    cudaGraphExec_t exec;
    cudaGraphExecUpdateResultInfo update;
    size_t nodes;
    cudaGraph_t graph = capture(10, true);
    cudaGraphGetNodes(graph, NULL, &nodes);
    cudaGraphInstantiate(&exec, graph);
    cudaMemsetAsync(a, 0, 32, stream); // nothing has run yet
    cudaGraphLaunch(exec, stream);
    cudaGraphLaunch(exec, stream);
    cudaGraphExecUpdate(exec, capture(20, true), &update);
    cudaGraphLaunch(exec, stream);
    cudaStreamSynchronize(stream);
    capture(0, false);

    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    printf("%d ", cudaStreamSynchronize(stream)); /* warns: failed-call */
    printf("%d ", cudaStreamEndCapture(stream, &graph));
    byHand(true);
    byHand(false);

    cudaFreeAsync(a, stream);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used);
    cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &peak);
    printf("%zu %d %d\n", nodes, (int)used, (int)peak);
    nvtxRangePop();
    cudaDeviceReset();
}
