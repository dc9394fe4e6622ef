// expect: fail
// The seat number wraps from row 66 on.
// rule: the task: any shape of grid and group.
__kernel void grid_2d(__global int *seat, __global int *section, int cols)
{
    int col = get_global_id(0), row = get_group_id(1) * get_local_size(1) + get_local_id(1);
    int at = row * cols + col;
    ushort number = 1000 * row + col;
    seat[at] = number;
    section[at] = get_group_id(1) * get_num_groups(0) + get_group_id(0);
}
