// expect: fail
// Keeps the place in a byte, so groups of over 256 go wrong.
// rule: the task: the result is right for every size that it allows.
__kernel void who_am_i(__global int *group, __global int *place, __global int *after)
{
    int i = get_global_id(0);
    int total = get_global_size(0);
    group[i] = get_group_id(0);
    uchar mine = get_local_id(0);
    place[i] = mine;
    after[i] = total - 1 - i;
}
