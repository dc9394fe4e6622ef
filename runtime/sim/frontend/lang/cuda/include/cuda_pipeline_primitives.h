/* A thread's asynchronous copies from global to shared memory.
 *
 * A GPU may write the destination at any time until the thread has waited. So checked code writes
 * it twice: garbage at the start, and the data at the wait. What reads it in between finds the
 * garbage, and what other threads do meanwhile is a race. Costed code just copies. */
#pragma once
#pragma clang system_header

/* clang-format off */
struct kb_copy {
    uint32_t words[4], *to, count, batch;
};

/* Copies from `first` to `end` are under way. A thread that starts one more ends its oldest. */
struct kb_copy_queue {
    uint32_t first, end, batch;
    kb_copy copies[KB_COPIES_UNDER_WAY];
};
static_assert(sizeof(kb_copy_queue) <= KB_COPY_QUEUE_BYTES);

extern "C" __device__ kb_copy_queue *__kb_copy_queue();
__device__ uint32_t kb_unarrived() __asm("kb.unset." KB_UNARRIVED_NAME ".");
__device__ uint32_t kb_read_here(uint32_t) __asm("kb.read.here");

template <int _Count> struct kb_words { typedef uint32_t type __attribute__((ext_vector_type(_Count))); };

/* In one access, which must be aligned to its size. */
KB_DEVICE void kb_load_words(uint32_t *words, const void *from, unsigned count) {
    if (count == 4) {
        auto all = *(const kb_words<4>::type *)from;
        words[0] = all.x, words[1] = all.y, words[2] = all.z, words[3] = all.w;
    } else if (count == 2) {
        auto all = *(const kb_words<2>::type *)from;
        words[0] = all.x, words[1] = all.y;
    } else {
        words[0] = *(const uint32_t *)from;
    }
}

KB_DEVICE void kb_store_words(void *to, const uint32_t *words, unsigned count) {
    if (count == 4)
        *(kb_words<4>::type *)to = kb_words<4>::type{words[0], words[1], words[2], words[3]};
    else if (count == 2)
        *(kb_words<2>::type *)to = kb_words<2>::type{words[0], words[1]};
    else
        *(uint32_t *)to = words[0];
}

KB_DEVICE uint32_t kb_part_of_word(const void *from, size_t at, size_t end) {
    const uint8_t *bytes = (const uint8_t *)from + at;
    if (at + 4 <= end)
        return *(const uint32_t *)bytes;
    return (at < end ? bytes[0] : 0) | (at + 1 < end ? bytes[1] << 8 : 0) | (at + 2 < end ? bytes[2] << 16 : 0);
}

KB_DEVICE void kb_end_oldest_copy(kb_copy_queue *queue) {
    const kb_copy &copy = queue->copies[queue->first++ % KB_COPIES_UNDER_WAY];
    kb_store_words(copy.to, copy.words, copy.count);
}

KB_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
    if ((size != 4 && size != 8 && size != 16) || zeros > size)
        __kb_assert_fail("an asynchronous copy is of 4, 8 or 16 bytes, and has no more zeros than that");
    uint32_t words[4] = {}, count = size / 4;
    if (zeros == 0) {
        kb_load_words(words, from, count);
    } else if (zeros < size) {
        if ((uintptr_t)from % size != 0)
            __kb_assert_fail("the source's address is a multiple of the copy's size");
        words[0] = kb_part_of_word(from, 0, size - zeros), words[1] = kb_part_of_word(from, 4, size - zeros);
        words[2] = kb_part_of_word(from, 8, size - zeros), words[3] = kb_part_of_word(from, 12, size - zeros);
    }
    if (kb_copy_queue *queue = __kb_copy_queue()) {
        if (queue->end - queue->first == KB_COPIES_UNDER_WAY)
            kb_end_oldest_copy(queue);
        queue->copies[queue->end++ % KB_COPIES_UNDER_WAY] = {
            {words[0], words[1], words[2], words[3]}, (uint32_t *)to, count, queue->batch};
        words[0] = words[1] = words[2] = words[3] = kb_read_here(kb_unarrived());
    }
    kb_store_words(to, words, count);
}

KB_DEVICE void __pipeline_commit() {
    if (kb_copy_queue *queue = __kb_copy_queue())
        queue->batch++;
}

/* It waits neither for the `newest` batches, nor for copies that are not yet committed. */
KB_DEVICE void __pipeline_wait_prior(size_t newest) {
    kb_copy_queue *queue = __kb_copy_queue();
    while (queue && queue->first != queue->end &&
           queue->batch - queue->copies[queue->first % KB_COPIES_UNDER_WAY].batch > newest)
        kb_end_oldest_copy(queue);
}
/* clang-format on */
