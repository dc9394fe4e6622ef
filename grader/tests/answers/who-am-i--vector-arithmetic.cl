// expect: pass
// Uses the global offset, and vector arithmetic for the three numbers.
__kernel void who_am_i(__global int *group, __global int *place, __global int *after)
{
    int i = get_global_id(0);
    int total = get_global_size(0);
    int4 v = (int4)((int)get_group_id(0), (int)get_local_id(0), total, 0) - (int4)(0, 0, i + 1, 0);
    size_t at = i - get_global_offset(0);
    group[at] = v.s0;
    place[at] = v.s1;
    after[at] = v.s2;
}
