// expect: pass
// Derives both numbers from the global id.
__kernel void hello(void)
{
    int id = get_global_id(0);
    int size = get_local_size(0);
    int thread = id % size, group = id / size;
    printf("Hello from thread %d of group %d\n", thread, group);
}
