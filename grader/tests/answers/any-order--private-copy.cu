// expect: fail
// Copies the lengths to an array of 256, which longer playlists overrun.
// rule: C++17 [expr.add]: an index must stay within its own array.
__global__ void any_order(const int *length, int *start)
{
    int g = blockIdx.x;
    int mine[256];
    for (int s = 0; s < g; s++)
        mine[s] = length[s];
    int sum = 0;
    for (int s = 0; s < g; s++)
        sum += mine[s];
    start[g] = sum;
}
