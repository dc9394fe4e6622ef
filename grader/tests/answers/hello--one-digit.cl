// expect: fail
// Prints each number as one character.
// rule: the task: the result is right for every size that it allows.
__kernel void hello(void)
{
    int thread = get_local_id(0);
    int group = get_group_id(0);
    printf("Hello from thread %d of group %c\n", thread, '0' + group);
}
