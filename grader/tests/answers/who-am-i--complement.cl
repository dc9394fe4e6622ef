// expect: pass
// Adding the complement of i subtracts i + 1.
__kernel void who_am_i(__global int *group, __global int *place, __global int *after)
{
    uint i = get_global_id(0);
    i[group] = get_group_id(0);
    i[place] = i % get_local_size(0);
    i[after] = (uint)get_global_size(0) + ~i;
}
