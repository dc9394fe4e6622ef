#include "base/copiers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { MOST_THREADS = 12, PIECE = 256 << 10, PATIENCE = 1 << 18 };

struct kb_copiers {
    pthread_t threads[MOST_THREADS];
    size_t thread_count;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    bool stopping;

    /* The copy in hand. Whoever takes a piece may read these until it has counted it as done. */
    char *to;
    const char *from;
    size_t size;
    atomic_long untaken, undone; /* pieces */
};

static bool copy_a_piece(kb_copiers *copiers)
{
    long left = atomic_load(&copiers->untaken);
    while (left > 0 && !atomic_compare_exchange_weak(&copiers->untaken, &left, left - 1))
        continue;
    if (left <= 0)
        return false;
    size_t offset = (size_t)(left - 1) * PIECE;
    memcpy(copiers->to + offset, copiers->from + offset, KB_MIN(copiers->size - offset, PIECE));
    atomic_fetch_sub(&copiers->undone, 1);
    return true;
}

static void *help(void *argument)
{
    kb_copiers *copiers = argument;
    for (bool stopping = false; !stopping;) {
        /* The next slot comes within microseconds, and waking from sleep takes longer. */
        for (int idle = 0; idle < PATIENCE; idle++)
            if (copy_a_piece(copiers))
                idle = 0;
        pthread_mutex_lock(&copiers->lock);
        while (!copiers->stopping && atomic_load(&copiers->untaken) == 0)
            pthread_cond_wait(&copiers->has_work, &copiers->lock);
        stopping = copiers->stopping;
        pthread_mutex_unlock(&copiers->lock);
    }
    return NULL;
}

kb_copiers *kb_copiers_start(void)
{
    kb_copiers *copiers = kb_alloc(1, sizeof *copiers);
    pthread_mutex_init(&copiers->lock, NULL);
    pthread_cond_init(&copiers->has_work, NULL);
    cpu_set_t cores;
    int spare = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) - 1 : 0;
    while (copiers->thread_count < (size_t)KB_MIN(spare, MOST_THREADS) &&
           pthread_create(&copiers->threads[copiers->thread_count], NULL, help, copiers) == 0)
        copiers->thread_count++;
    return copiers;
}

void kb_copiers_copy(kb_copiers *copiers, void *to, const void *from, size_t size)
{
    if (!copiers || size < KB_WORTH_SHARING) {
        memcpy(to, from, size);
        return;
    }
    long pieces = (long)((size + PIECE - 1) / PIECE);
    copiers->to = to;
    copiers->from = from;
    copiers->size = size;
    atomic_store(&copiers->undone, pieces);
    pthread_mutex_lock(&copiers->lock);
    atomic_store(&copiers->untaken, pieces);
    pthread_cond_broadcast(&copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    while (copy_a_piece(copiers))
        continue;
    while (atomic_load(&copiers->undone) > 0)
        sched_yield();
}

void kb_copiers_stop(kb_copiers *copiers)
{
    if (!copiers)
        return;
    pthread_mutex_lock(&copiers->lock);
    copiers->stopping = true;
    pthread_cond_broadcast(&copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    for (size_t i = 0; i < copiers->thread_count; i++)
        pthread_join(copiers->threads[i], NULL);
    pthread_cond_destroy(&copiers->has_work);
    pthread_mutex_destroy(&copiers->lock);
    free(copiers);
}
