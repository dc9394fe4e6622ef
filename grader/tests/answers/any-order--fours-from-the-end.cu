// expect: fail
// The int4 loads count back from g, so most are misaligned.
// rule: CUDA programming guide, Device Memory Accesses: a word must be aligned to its size.
__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x, left = g, sum = 0;
    for (; left >= 4; left -= 4) {
        int4 v = *(const int4 *)(length + left - 4);
        sum += v.x + v.y + v.z + v.w;
    }
    while (left > 0)
        sum += length[--left];
    start[g] = sum;
}
