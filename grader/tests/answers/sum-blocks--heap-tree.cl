// expect: pass
// The tree is laid out as a heap, so that no place is written twice.
__kernel void sum_blocks(__global const float *x, __global float *partial, int n)
{
    __local float heap[512];
    int me = get_local_id(0), i = get_global_id(0);
    heap[256 + me] = i < n ? x[i] : 0.0f;
    for (int level = 128; level; level >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < level) {
            int node = level + me;
            heap[node] = heap[2 * node] + heap[2 * node + 1];
        }
    }
    if (me == 0)
        partial[get_group_id(0)] = heap[1];
}
