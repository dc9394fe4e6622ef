// expect: pass
// Adds the earlier songs by a recursion on halves.
__device__ int total(const int *v, int count)
{
    if (count < 2)
        return count ? v[0] : 0;
    return total(v, count / 2) + total(v + count / 2, count - count / 2);
}

__global__ void any_order(const int *length, int *start)
{
    start[blockIdx.x] = total(length, blockIdx.x);
}
