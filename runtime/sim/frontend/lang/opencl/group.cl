/* Fences, and the copies that a whole group makes together. */

HELPER uint thread_in_group(void)
{
    uint row = __kb_id(KB_ID_THREAD, 2) * __kb_id(KB_ID_THREADS, 1) + __kb_id(KB_ID_THREAD, 1);
    return row * __kb_id(KB_ID_THREADS, 0) + __kb_id(KB_ID_THREAD, 0);
}

HELPER uint threads_in_group(void)
{
    return __kb_id(KB_ID_THREADS, 0) * __kb_id(KB_ID_THREADS, 1) * __kb_id(KB_ID_THREADS, 2);
}

event_t __kb_async_start_in(event_t event, __local void *to, const __global void *from,
                            size_t count, size_t size, size_t to_stride, size_t from_stride);
event_t __kb_async_start_out(event_t event, __global void *to, const __local void *from,
                             size_t count, size_t size, size_t to_stride, size_t from_stride);
void __kb_async_wait(event_t event);

/* A thread copies its neighbour's elements, so that a missing barrier shows as a race even where
 * each thread uses only its own. */
HELPER uint first_to_copy(void)
{
    uint me = thread_in_group();
    return me ^ ((me ^ 1) < threads_in_group());
}

/* Each thread copies its share at once, and wait_group_events() is a barrier. The primitives let
 * the simulator report what touches the copy in between. */
#define GROUP_COPY(T, start, to_space, from_space, to_stride, from_stride)                         \
    BUILTIN event_t async_work_group_strided_copy(to_space V(T) * to,                              \
                                                  const from_space V(T) * from, size_t count,      \
                                                  size_t stride, event_t event)                    \
    {                                                                                              \
        for (size_t i = first_to_copy(); i < count; i += threads_in_group())                       \
            to[i * to_stride] = from[i * from_stride];                                             \
        return start(event, to, from, count, sizeof *to, to_stride, from_stride);                  \
    }                                                                                              \
    BUILTIN event_t async_work_group_copy(to_space V(T) * to, const from_space V(T) * from,        \
                                          size_t count, event_t event)                             \
    {                                                                                              \
        return async_work_group_strided_copy(to, from, count, 1, event);                           \
    }

#define GROUP_COPIES(T, U, S)                                                                      \
    GROUP_COPY(T, __kb_async_start_in, __local, __global, 1, stride)                               \
    GROUP_COPY(T, __kb_async_start_out, __global, __local, stride, 1)                              \
    BUILTIN void prefetch(const __global V(T) * p, size_t count)                                   \
    {                                                                                              \
    }
ALL_TYPES(GROUP_COPIES)

#if WIDTH == 1

uint __kb_barrier(uint fences, int predicate);

/* clang's own declaration takes a generic pointer, even in OpenCL 1.2. */
#define WAIT(space)                                                                                \
    BUILTIN void wait_group_events(int count, space event_t *events)                               \
    {                                                                                              \
        __kb_barrier(KB_FENCE_LOCAL | KB_FENCE_GLOBAL, 0);                                         \
        for (int i = 0; i < count; i++)                                                            \
            __kb_async_wait(events[i]);                                                            \
    }
WAIT(__private)
WAIT(__attribute__((address_space(4))))

/* Two names, so that the optimiser cannot merge the calls into one with a variable scope. */
void __kb_fence_group(int scope);
void __kb_fence_device(int scope);

BUILTIN void mem_fence(cl_mem_fence_flags flags)
{
    if (flags & CLK_GLOBAL_MEM_FENCE)
        __kb_fence_device(KB_SCOPE_DEVICE);
    else
        __kb_fence_group(KB_SCOPE_GROUP);
}

BUILTIN void read_mem_fence(cl_mem_fence_flags flags)
{
    mem_fence(flags);
}

BUILTIN void write_mem_fence(cl_mem_fence_flags flags)
{
    mem_fence(flags);
}

#endif
