// expect: fail
// Keeps the seconds in a 16-bit number, which wraps after 18 hours.
// rule: the task: the result is right for every size that it allows.
__kernel void any_order(__global const int *length, __global int *start)
{
    int g = get_group_id(0);
    ushort sum = 0;
    for (int s = 0; s < g; s++)
        sum += length[s];
    start[g] = sum;
}
