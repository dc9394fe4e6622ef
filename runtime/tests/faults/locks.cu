/* What locks and flags order, and which advice a race near them gets. See test_findings.c. */
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define PEEK(p) atomicAdd(p, 0)
#define DATA zeros[2]
#define VOLATILE_DATA (*(volatile int *)&DATA)
#define LOCK (&zeros[4])
#define FLAG (&zeros[5])

/* Fixes the order in time. It orders accesses too only where the steps fence. */
#define STEP(turn, id, ...)                                                                        \
    if (ID == (id)) {                                                                              \
        while (PEEK(zeros) < (turn))                                                               \
            ;                                                                                      \
        __VA_ARGS__;                                                                               \
        atomicAdd(zeros, 1);                                                                       \
    }

__device__ void lock(int *word)
{
    while (atomicCAS(word, 0, 1) != 0)
        ;
    __threadfence();
}

__device__ void unlock(int *word)
{
    __threadfence();
    atomicExch(word, 0);
}

__device__ void release(int *flag)
{
    __threadfence();
    atomicAdd(flag, 1);
}

__device__ void await(int *flag, int count)
{
    while (PEEK(flag) < count)
        ;
}

KERNEL(a_flag_hands_over_what_an_atomic_wrote)
{
    if (ID == 0)
        atomicAdd(&DATA, 1), release(FLAG);
    if (ID == 64)
        await(FLAG, 1), __threadfence(), y[ID] = DATA;
}

KERNEL(an_atomic_needs_no_fence_after_the_flag)
{
    if (ID == 0)
        DATA = 1, release(FLAG);
    if (ID == 64)
        await(FLAG, 1), atomicAdd(&DATA, 1);
}

KERNEL(a_poll_that_sets_no_bit_takes_no_lock)
{
    if (ID == 0)
        DATA = 1, release(FLAG);
    while (ID == 64 && atomicOr(FLAG, 0) == 0)
        ;
    if (ID == 64)
        VOLATILE_DATA = 2;
}

KERNEL(a_group_s_load_acquires_nothing_from_another_group)
{
    if (ID == 0)
        DATA = 1, release(FLAG);
    while (ID == 64 && !__nv_atomic_load_n(FLAG, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK))
        ;
    if (ID == 64)
        __threadfence(), y[ID] = DATA; // race: zeros[2]
}

KERNEL(an_atomic_load_is_called_a_read)
{
    if (ID == 0)
        DATA = 1;
    if (ID == 32)
        __atomic_load_n(&DATA, __ATOMIC_RELAXED); // race: thread 32 reads it
}

KERNEL(a_narrow_fence_is_blamed_though_a_wide_one_is_known)
{
    if (ID == 0)
        DATA = 1, __threadfence_block(), atomicAdd(FLAG, 1);
    if (ID == 96)
        release(FLAG);
    if (ID == 64)
        await(FLAG, 2), __threadfence(), y[ID] = DATA; // race: reaches only the threads of its own
}

KERNEL(an_atomic_that_nobody_heeds_hands_nothing_over)
{
    atomicAdd(FLAG, 1);
    if (ME == 0)
        ID ? y[ID] = DATA : DATA = 1; // race: !If an atomic is meant
}

KERNEL(a_shared_atomic_hands_nothing_to_another_group)
{
    __shared__ int tickets;
    if (ME > 0)
        return;
    tickets = 0;
    y[ID] = atomicAdd(&tickets, 1);
    ID ? y[ID] = DATA : DATA = 1; // race: !If an atomic is meant
}

KERNEL(a_new_group_inherits_no_knowledge_with_its_place)
{
    if (ME > 0)
        return;
    if (atomicAdd(zeros, 1) == 0)
        DATA = 1, release(FLAG), atomicAdd(zeros, 1), await(FLAG, 1), __threadfence();
    else
        y[ID] = DATA; // race: no fence after its own
}

KERNEL(each_partial_syncwarp_carries_its_own_writes)
{
    if (ID < 2)
        __syncwarp(3), __threadfence();
    if (ID == 1)
        DATA = 1;
    if (ID < 2)
        __syncwarp(3);
    if (ID == 0)
        release(FLAG);
    if (ID == 32)
        await(FLAG, 1), __threadfence(), y[ID] = DATA;
}

/* The hearer hears from threads 0 to 4, but thread 2 does not fence. */
__device__ void hear_from_all_but_one(int *flag, int hearer)
{
    if (ID < 5 && ID != 2)
        __threadfence();
    if (ID < 5)
        atomicAdd(flag, 1);
    if (ID == hearer)
        await(flag, 5), __threadfence();
}

KERNEL(the_third_of_five_readers_does_not_release)
{
    if (ID < 5)
        y[ID] = DATA;
    hear_from_all_but_one(FLAG, 32);
    if (ID == 32)
        DATA = 1; // race: thread 2 of
}

KERNEL(the_third_of_five_atomics_meets_a_group_s_own)
{
    if (ID < 5)
        atomicAdd(&DATA, 1);
    hear_from_all_but_one(FLAG, 64);
    if (ID == 64)
        atomicAdd_block(&DATA, 1); // race: thread 2 of block 0
}

KERNEL(a_near_reader_that_comes_last_does_not_release)
{
    STEP(0, 0, y[ID] = DATA, __threadfence());
    STEP(1, 32, y[ID] = DATA, __threadfence());
    STEP(2, 1, y[ID] = DATA);
    STEP(3, 33, __threadfence(), DATA = 1); // race: thread 1 of
}

KERNEL(an_atomic_does_not_stand_for_the_readers_before_it)
{
    const unsigned all_but_2 = 0x5B;
    if (ID < 5)
        y[ID] = DATA;
    if (ID < 7 && (all_but_2 >> ID & 1))
        __syncwarp(all_but_2);
    if (ID < 6)
        __syncwarp(0x3F);
    STEP(0, 5, atomicAdd(&DATA, 1));
    STEP(1, 6, atomicAdd(&DATA, 1)); // race: thread 2 of
}

KERNEL(a_lock_is_released_with_no_fence)
{
    if (ME == 0) {
        lock(LOCK);
        DATA++; // race: and again before releasing it
        atomicExch(LOCK, 0);
    }
}

KERNEL(each_group_takes_a_lock_of_its_own)
{
    for (int round = 0; ME == 0 && round < 2; round++) {
        lock(LOCK + blockIdx.x);
        if (round == 1)
            DATA++; // race: updates get lost
        unlock(LOCK + blockIdx.x);
    }
}

KERNEL(both_holders_write_after_their_release)
{
    if (ID == 0 || ID == 32)
        lock(LOCK), unlock(LOCK), DATA = ID + 1; // race: Give each element one writer
}

KERNEL(an_atomic_on_the_lock_tells_nobody_who_came_first)
{
    if (ID != 0 && ID != 32)
        return;
    while (atomicOr(LOCK, 1) != 0)
        ;
    __threadfence();
    PEEK(LOCK);
    y[ID] = DATA;
    __threadfence();
    atomicCAS(LOCK, 1, 0);
    if (ID == 32)
        DATA = 1; // race: after the lock is released
}

KERNEL(a_volatile_read_needs_no_fence_after_the_lock)
{
    if (ID == 0)
        lock(LOCK), DATA = 1, unlock(LOCK);
    while (ID == 32 && atomicCAS(LOCK, 0, 1) != 0)
        ;
    if (ID == 32)
        y[ID] = VOLATILE_DATA, unlock(LOCK);
}

KERNEL(a_zero_in_another_word_releases_no_lock)
{
    if (ID != 0 && ID != 32)
        return;
    while (atomicCAS(LOCK, 0, 1) != 0)
        ;
    if (ID == 32)
        atomicAdd(FLAG, 1), atomicSub(FLAG, 1);
    if (ID == 0)
        DATA = 1; // race: may move up out of the lock
    else
        __threadfence(), y[ID] = DATA;
    unlock(LOCK);
}

KERNEL(a_ticket_tells_a_holder_that_it_came_second)
{
    if (ME > 0)
        return;
    lock(LOCK);
    int ticket = atomicAdd(zeros, 1);
    if (ticket == 0)
        DATA = 1;
    unlock(LOCK);
    if (ticket == 1)
        DATA = 2;
}

KERNEL(a_lock_that_is_taken_again_orders_again)
{
    if (ID == 32)
        lock(LOCK), unlock(LOCK);
    if (ID == 0 || ID == 32)
        lock(LOCK), DATA = ID + 1, unlock(LOCK);
}

/* The writer holds no lock, and hands over by itself while thread 0 has yet to fence. */
__device__ void write_beside_a_holder(float *y, int *zeros, int writer)
{
    STEP(0, 0, atomicCAS(LOCK, 0, 1));
    STEP(1, writer, DATA = 1, __threadfence());
    STEP(2, 0, unlock(LOCK));
    STEP(3, 96, lock(LOCK), y[ID] = DATA, unlock(LOCK));
}

KERNEL(a_holder_answers_for_no_other_thread_s_store)
{
    write_beside_a_holder(y, zeros, 32);
}

KERNEL(a_holder_answers_for_no_other_group_s_store)
{
    write_beside_a_holder(y, zeros, 64);
}

/* Nobody can take this lock before thread 0 has written, so the holders' order is no matter. */
__device__ void read_after_a_gate(float *y, int *zeros, int holder, int reader)
{
    if (ID == 0)
        DATA = 1, release(LOCK);
    for (int round = 0; round < 2; round++) {
        __syncthreads();
        if (ID != (round ? reader : holder))
            continue;
        while (atomicCAS(LOCK, 1, 2) != 1)
            ;
        __threadfence();
        atomicExch(LOCK, 1);
    }
    if (ID == reader)
        y[ID] = DATA;
}

KERNEL(another_thread_opens_the_lock)
{
    read_after_a_gate(y, zeros, 32, 64);
}

KERNEL(another_group_opens_the_lock)
{
    read_after_a_gate(y, zeros, 64, 96);
}
