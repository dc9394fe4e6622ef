// expect: pass
// Brings both inputs into local memory with async_work_group_copy.
__kernel void add(__global const float *a, __global const float *b, __global float *c, int n)
{
    __local float la[256], lb[256];
    size_t first = get_group_id(0) * 256, me = get_local_id(0);
    size_t count = min((size_t)256, n - first);
    event_t e = async_work_group_copy(la, a + first, count, 0);
    e = async_work_group_copy(lb, b + first, count, e);
    wait_group_events(1, &e);
    if (me < count)
        c[first + me] = la[me] + lb[me];
}
