// expect: pass
// Sums four songs at a time in a vector, and the rest one by one.
__kernel void any_order(__global const int *length, __global int *start)
{
    int g = get_group_id(0);
    int4 sums = 0;
    for (int i = 0; i < g / 4; i++)
        sums += vload4(i, length);
    for (int i = g & ~3; i < g; i++)
        sums.x += length[i];
    start[g] = sums.x + sums.y + sums.z + sums.w;
}
