/* A block may read back what it wrote itself. */
__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x;
    start[g] = 0;
    for (int song = g; song-- > 0;)
        start[g] += length[song];
}
