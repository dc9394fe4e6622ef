/* The kernel of tune-loop-count. Leave it as it is: your host function builds and launches it.
 *
 * Result:  table[i] = 3 i + 1, for some tiles at least.
 * Launch:  one block for each tile; the build must have a plan's defines. */
__global__ void fill_table(int *table)
{
    int offset = blockIdx.x * TILE;
    for (int four = threadIdx.x; four < TILE / 4; four += blockDim.x)
        for (int j = 0; j < 4; j++) {
            int i = offset + 4 * four + j;
            if (i < TOTAL)
                table[i] = 3 * i + 1;
        }
}
