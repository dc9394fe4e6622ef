#include "compat/common/traps.h"

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>

#include "base/base.h"
#include "compat/common/pages.h"

/* One byte of the sanitizer's shadow stands for a granule: 0 if all of it may be used, k if its
 * first k bytes may, and a code with the high bit set if none may. */
enum { GRANULE = 8, POISONED_BY_USER = 0xF7, MAX_TRAPS = 256 };

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((weak)) void __asan_get_shadow_mapping(size_t *scale, size_t *offset);
__attribute__((weak)) void *__asan_region_is_poisoned(const void *start, size_t size);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct {
    uintptr_t start, end;
    uintptr_t limit; /* its end, rounded up to a granule, or down once a neighbour has met it */
    kb_trap_handler *handler;
    void *context;
    uint8_t *saved; /* the shadow without it */
} trap;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static trap traps[MAX_TRAPS];
static size_t count, shadow_offset;
static bool is_enabled, are_armed;

void kb_traps_enable(void)
{
    size_t scale = 0;
    if (__asan_get_shadow_mapping)
        __asan_get_shadow_mapping(&scale, &shadow_offset);
    is_enabled = (size_t)1 << scale == GRANULE;
}

bool kb_traps_work(void)
{
    return is_enabled;
}

/* What the sanitizer has poisoned meanwhile, such as freed memory, stays so. */
__attribute__((no_sanitize("address"))) static void mark(const trap *t, bool arms)
{
    volatile uint8_t *shadow = (uint8_t *)(t->start / GRANULE + shadow_offset);
    for (size_t i = 0; (t->start / GRANULE + i) * GRANULE < t->limit; i++) {
        uint8_t ours = i == 0 && t->start % GRANULE ? t->start % GRANULE : POISONED_BY_USER;
        if (arms)
            t->saved[i] = shadow[i];
        if (t->saved[i] < GRANULE && (arms || shadow[i] == ours))
            shadow[i] = arms ? ours : t->saved[i];
    }
}

/* Traps may overlap, so they come off in the reverse order. */
static void mark_all(bool arms)
{
    for (size_t i = 0; are_armed != arms && i < count; i++)
        mark(&traps[arms ? i : count - 1 - i], arms);
    are_armed = arms;
}

void kb_traps_lift(void)
{
    pthread_mutex_lock(&lock);
    mark_all(false);
    pthread_mutex_unlock(&lock);
}

void kb_traps_arm(void)
{
    pthread_mutex_lock(&lock);
    mark_all(true);
    pthread_mutex_unlock(&lock);
}

void kb_trap_set(const char *start, size_t size, kb_trap_handler *handler, void *context)
{
    uintptr_t first = (uintptr_t)start, end = first + size;
    pthread_mutex_lock(&lock);
    if (is_enabled && size > 0 && count < MAX_TRAPS)
        traps[count++] = (trap){first,   end,     (end + GRANULE - 1) / GRANULE * GRANULE,
                                handler, context, kb_alloc(size / GRANULE + 2, 1)};
    pthread_mutex_unlock(&lock);
}

void kb_trap_edges(const char *start, size_t size, kb_trap_handler *handler, void *context)
{
    size_t page = kb_page_size(), head = KB_MIN(-(uintptr_t)start % page, size);
    size_t tail = (size - head) % page;
    kb_trap_set(start, head, handler, context);
    kb_trap_set(start + size - tail, tail, handler, context);
}

static void discard(size_t index)
{
    free(traps[index].saved);
    traps[index] = traps[--count];
}

void kb_traps_clear(const void *context)
{
    pthread_mutex_lock(&lock);
    for (size_t i = count; i-- > 0;)
        if (traps[i].context == context)
            discard(i);
    pthread_mutex_unlock(&lock);
}

bool kb_traps_spring(const char *address, size_t size, bool is_store)
{
    trap sprung[MAX_TRAPS];
    size_t sprung_count = 0;
    uintptr_t at = (uintptr_t)address;
    if (!is_enabled)
        return false;
    pthread_mutex_lock(&lock);
    bool were_armed = are_armed, is_near = false;
    mark_all(false);
    bool is_usable = !__asan_region_is_poisoned(address, 1);
    for (size_t i = count; is_usable && i-- > 0;) {
        trap *t = &traps[i];
        if (at >= t->limit || at + KB_MIN(size, 2 * GRANULE) <= t->start)
            continue;
        is_near = true;
        if (at < t->end) {
            sprung[sprung_count++] = *t;
            discard(i);
        } else {
            t->limit -= GRANULE;
        }
    }
    /* Another thread's call may have removed the trap since the access met it. */
    is_near |= is_usable && !__asan_region_is_poisoned(address, size);
    mark_all(were_armed);
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < sprung_count; i++)
        sprung[i].handler(sprung[i].context, (const char *)KB_MAX(at, sprung[i].start), is_store);
    return is_near;
}

bool kb_is_host_memory(const void *start, size_t size)
{
    size_t lead = (uintptr_t)start % kb_page_size();
    if (size > PTRDIFF_MAX ||
        (msync((char *)start - lead, lead + size, MS_ASYNC) != 0 && errno == ENOMEM))
        return false;
    return !__asan_region_is_poisoned || !__asan_region_is_poisoned(start, size);
}
