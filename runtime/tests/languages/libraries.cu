// Asynchronous copies, and libcu++'s atomics.
#include "expect.h"

#include <cuda/atomic>
#include <cuda_pipeline.h>

__device__ void copies(const long *in, long *out)
{
    __shared__ __align__(16) long stages[2][64][2];
    unsigned t = threadIdx.x, other = 63 - t;
    __pipeline_memcpy_async(stages[0][t], in + 2 * t, 16);
    __pipeline_commit();
    for (int i = 0; i < 3; i++) {
        __pipeline_memcpy_async(stages[~i & 1][t], in + 128 * (i + 1) + 2 * t, 16);
        __pipeline_commit();
        __pipeline_wait_prior(1);
        __syncthreads();
        EXPECT(stages[i & 1][other][1] == in[128 * i + 2 * other + 1]);
        __syncthreads();
    }
    __pipeline_wait_prior(0);

    // What is filled with zeros is not read, so it may lie outside the buffer.
    long *mine = stages[0][t];
    __pipeline_memcpy_async(mine, in + 2, 16, 7);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    EXPECT(mine[0] == in[2] && mine[1] == (in[3] & 0xff));
    unsigned at = __cvta_generic_to_shared(mine);
    asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;" ::"r"(at), "l"(in + 4096), "r"(0));
    asm volatile("cp.async.ca.shared.global [%0+8], [%1], 8; cp.async.commit_group;" ::"r"(at), "l"(in + 5));
    asm volatile("cp.async.wait_group 0;" ::: "memory");
    EXPECT(mine[0] == 0 && mine[1] == in[5]);
    asm volatile("cp.async.cg.shared.global [%0], [%1], %2; cp.async.wait_all;" ::"r"(at), "l"(in), "n"(16) : "memory");
    EXPECT(mine[0] == in[0] && mine[1] == in[1]);
}

__device__ void atomics(long *out)
{
    __shared__ cuda::atomic<int, cuda::thread_scope_block> count;
    __shared__ float most;
    if (threadIdx.x == 0)
        count = 0, most = -1;
    __syncthreads();
    EXPECT(count++ < 192 && (count += 2) <= 192);
    cuda::atomic_ref<float, cuda::thread_scope_block>(most).fetch_max(threadIdx.x, cuda::std::memory_order_relaxed);
    __syncthreads();
    EXPECT(count == 192 && most == 63);

    // A lock, whose orders make the plain sum safe.
    cuda::atomic_ref<int, cuda::thread_scope_device> lock(*SCRATCH(int, 0));
    if (threadIdx.x == 0) {
        for (int unheld = 0; !lock.compare_exchange_weak(unheld, 1, cuda::memory_order_acquire);)
            unheld = 0;
        EXPECT(++*SCRATCH(int, 1) <= 2);
        lock.store(0, cuda::memory_order_release);
    }
}

PROBE
{
    copies(in, out);
    atomics(out);
    FINISH;
}
