// expect: fail
// Passes size_t values to %d.
// rule: OpenCL C 1.2, 6.12.13.2: an argument of the wrong type for its conversion is undefined.
__kernel void hello(void)
{
    size_t thread = get_local_id(0);
    size_t group = get_group_id(0);
    printf("Hello from thread %d of group %d\n", thread, group);
}
