// expect: pass
// Builds its coordinates as an int2, and inlines a constexpr helper.
__device__ constexpr int flat(int row, int width, int col)
{
    return row * width + col;
}

__global__ void grid_2d(int *seat, int *section, int cols)
{
    const dim3 size = blockDim;
    const uint3 block = blockIdx;
    const int2 at =
        make_int2(flat(block.x, size.x, threadIdx.x), flat(block.y, size.y, threadIdx.y));
    flat(at.y, cols, at.x)[seat] = flat(at.y, 1000, at.x);
    flat(at.y, cols, at.x)[section] = flat(block.y, gridDim.x, block.x);
}
