/* The table of allocations.
 *
 * A device pointer is a real address that the host may not touch. Wide empty margins lie around
 * each allocation, so that a stray pointer still says which one it came from, and a freed one keeps
 * its addresses for a while. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "compat/cudart/cudart.h"

/* The wide margin is more than a wrapped 32-bit index of doubles strays; addresses allow few. */
#define WIDE_MARGIN ((size_t)1 << 35)
enum { NARROW_MARGIN = 1 << 20, MOST_WIDE = 256, MOST_FREED = 128 };

static cudart_allocation **table;
static size_t count, wide_count;
static cudart_allocation *freed[MOST_FREED];
static size_t next_freed;

static size_t whole_pages(size_t size)
{
    return kb_groups_for(size, kb_page_size()) * kb_page_size();
}

static size_t first_ending_after(const void *pointer)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        const cudart_allocation *at = table[middle];
        if ((uintptr_t)pointer >= (uintptr_t)at->start + at->size + at->margin)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

cudart_allocation *cudart_find(const void *pointer)
{
    cudart_allocation *at = cudart_allocation_at(first_ending_after(pointer));
    return at && (uintptr_t)pointer >= (uintptr_t)at->start - at->margin ? at : NULL;
}

cudart_allocation *cudart_allocation_at(size_t index)
{
    return index < count ? table[index] : NULL;
}

static void insert(cudart_allocation *allocation)
{
    table = (cudart_allocation **)kb_grow((void *)table, count, sizeof(void *));
    size_t at = first_ending_after(allocation->start);
    memmove((void *)(table + at + 1), (void *)(table + at), (count++ - at) * sizeof(void *));
    table[at] = allocation;
}

static void give_back_addresses(cudart_allocation *allocation)
{
    if (allocation->margin)
        munmap(allocation->start - allocation->margin,
               whole_pages(allocation->size) + 2 * allocation->margin);
    wide_count -= allocation->margin == WIDE_MARGIN;
    free(allocation);
}

static void forget(cudart_allocation *allocation)
{
    size_t at = first_ending_after(allocation->start);
    memmove((void *)(table + at), (void *)(table + at + 1), (--count - at) * sizeof(void *));
    give_back_addresses(allocation);
}

static bool reserve(cudart_allocation *allocation, size_t margin)
{
    size_t size = whole_pages(allocation->size);
    char *first = mmap(NULL, size + 2 * margin, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (first == MAP_FAILED)
        return false;
    allocation->start = first + margin;
    allocation->margin = margin;
    wide_count += margin == WIDE_MARGIN;
    return true;
}

static kb_status find_addresses(cudart_allocation *allocation)
{
    bool is_reserved = (wide_count < MOST_WIDE && reserve(allocation, WIDE_MARGIN)) ||
                       reserve(allocation, NARROW_MARGIN);
    if (is_reserved && (!cudart_host_may_touch(allocation) ||
                        kb_pages_protect(allocation->start, allocation->size, KB_PAGES_OPEN)))
        return KB_OK;
    return kb_fail(KB_NO_MEMORY, "this machine has no memory for %zu bytes", allocation->size);
}

static void poison_tail(const cudart_allocation *allocation, bool is_poisoned)
{
    if (allocation->margin && cudart_host_may_touch(allocation))
        cudart_poison(allocation->start + allocation->size,
                      whole_pages(allocation->size) - allocation->size, is_poisoned);
}

/* What follows the next & that is in a call such as `cudaMalloc((void **)&d_a, size)`. */
static const char *next_name(const char *text)
{
    const char *call = text ? strcasestr(text, "alloc") : NULL;
    const char *name = call ? strchr(call, '&') : NULL;
    return name ? name + strspn(name, "& (") : NULL;
}

/* Only for messages. Several calls on one line are taken in turn. */
static void guess_name(cudart_allocation *allocation)
{
    static kb_compat_site last_site;
    static char *line;
    static const char *name;
    kb_compat_site site = allocation->made;
    if (site.file != last_site.file || site.line != last_site.line) {
        free(line);
        line = kb_compat_source_line(last_site = site);
        name = NULL;
    }
    name = next_name(name) ? next_name(name) : next_name(line);
    if (name && (isalpha((unsigned char)*name) || *name == '_'))
        snprintf(allocation->name, sizeof allocation->name, "%.*s", (int)strcspn(name, ",) "),
                 name);
    else
        snprintf(allocation->name, sizeof allocation->name, "memory");
}

static kb_status create_buffer(cudart_allocation *allocation)
{
    bool is_on_host = cudart_host_may_touch(allocation);
    if (!allocation->start)
        KB_TRY(find_addresses(allocation));
    kb_buffer_desc desc = {.size = allocation->size,
                           .flags = is_on_host ? KB_USE_HOST : 0,
                           .host = is_on_host ? allocation->start : NULL,
                           .label = allocation->name};
    KB_TRY(kb_buffer_create(kb_compat_device(), &desc, &allocation->buffer));
    return kb_buffer_place(allocation->buffer, (uintptr_t)allocation->start, allocation->margin);
}

static cudaError_t check_space(size_t size)
{
    const kb_device *dev = kb_compat_device();
    size_t space = dev->info.global_memory - dev->allocated;
    if (size > space)
        return cudart_refuse(cudaErrorMemoryAllocation,
                             "%zu bytes were asked for, and the simulator has %zu left", size,
                             space);
    return cudaSuccess;
}

cudaError_t cudart_allocate(cudart_memory memory, size_t size, void *host, const char *name,
                            cudart_allocation **out)
{
    CUDART_TRY(check_space(size));
    cudart_allocation *made = kb_alloc(1, sizeof *made);
    *made = (cudart_allocation){memory, host, size, .made = cudart_current_call()->site,
                                .allocator = cudart_current_call()->name};
    if (name)
        snprintf(made->name, sizeof made->name, "%s", name);
    else
        guess_name(made);
    kb_status status = create_buffer(made);
    if (status != KB_OK) {
        cudart_settle(status);
        kb_buffer_destroy(made->buffer);
        give_back_addresses(made);
        return cudart_fail(cudaErrorMemoryAllocation);
    }
    poison_tail(made, true);
    insert(made);
    *out = made;
    return cudaSuccess;
}

void cudart_release(cudart_allocation *allocation)
{
    cudart_leave_pool(allocation);
    kb_buffer_destroy(allocation->buffer);
    allocation->buffer = NULL;
    allocation->freed = cudart_current_call()->site;
    if (!allocation->margin) {
        forget(allocation);
        return;
    }
    poison_tail(allocation, false);
    madvise(allocation->start, allocation->size, MADV_DONTNEED);
    kb_pages_protect(allocation->start, allocation->size, KB_PAGES_CLOSED);
    if (freed[next_freed])
        forget(freed[next_freed]);
    freed[next_freed] = allocation;
    next_freed = (next_freed + 1) % MOST_FREED;
}

static bool is_the_programs_to_free(const cudart_allocation *allocation)
{
    return allocation->buffer && allocation->memory != CUDART_VARIABLE &&
           allocation->memory != CUDART_MANAGED_VARIABLE;
}

void cudart_release_all(void)
{
    /* A release takes at most one entry out, so none is passed over. */
    for (size_t i = count; i-- > 0;)
        if (i < count && is_the_programs_to_free(table[i]))
            cudart_release(table[i]);
}

kb_memory_object cudart_describe(const cudart_allocation *allocation)
{
    static const kb_space spaces[] = {
        [CUDART_DEVICE] = KB_IN_GLOBAL,   [CUDART_VARIABLE] = KB_IN_GLOBAL,
        [CUDART_MANAGED] = KB_IN_MANAGED, [CUDART_MANAGED_VARIABLE] = KB_IN_MANAGED,
        [CUDART_PINNED] = KB_IN_PINNED,   [CUDART_REGISTERED] = KB_IN_PINNED,
    };
    if (!allocation)
        return (kb_memory_object){.space = KB_IN_HOST};
    kb_memory_object object = {.space = spaces[allocation->memory],
                               .size = allocation->size,
                               .freed = kb_line_at(allocation->freed.file, allocation->freed.line)};
    memcpy(object.name, allocation->name, sizeof allocation->name);
    if (allocation->memory != CUDART_VARIABLE && allocation->memory != CUDART_MANAGED_VARIABLE)
        object.made = kb_line_at(allocation->made.file, allocation->made.line);
    return object;
}

void cudart_add_history(kb_facts *facts)
{
    for (size_t i = 0; facts->object.serial && i < count; i++) {
        const cudart_allocation *at = table[i];
        if (!at->buffer || kb_sim_buffer_serial(at->buffer) != facts->object.serial)
            continue;
        facts->object.made = cudart_describe(at).made;
        facts->allocator = kb_say("%s", at->allocator);
        facts->pitch = at->pitch;
        facts->row_size = at->row_size;
        facts->uploaded = at->writes == 1 ? at->uploaded : 0;
        facts->upload = kb_line_at(at->upload.file, at->upload.line);
    }
}

const cudart_allocation *cudart_pointed_to_by(const void *variable)
{
    const char *pointer = NULL;
    if (!cudart_find(variable) && kb_is_host_memory(variable, sizeof pointer))
        memcpy((void *)&pointer, variable, sizeof pointer);
    const cudart_allocation *found = cudart_find(pointer);
    return found && found->start == pointer ? found : NULL;
}

cudaError_t cudart_use_after_free(const cudart_allocation *allocation, const char *subject)
{
    return CUDART_MISTAKE(cudaErrorInvalidValue, KB_CAUSE_FREED_ARGUMENT,
                          .subject = kb_say("%s", subject), .object = cudart_describe(allocation));
}

void cudart_report_leaks(void)
{
    static const char *const cures[] = {
        [CUDART_DEVICE] = "cudaFree",
        [CUDART_MANAGED] = "cudaFree",
        [CUDART_PINNED] = "cudaFreeHost",
        [CUDART_REGISTERED] = "cudaHostUnregister",
    };
    /* Later mappings lie lower, so this is mostly the order in which they were made. */
    for (size_t i = count; i-- > 0;)
        if (is_the_programs_to_free(table[i]))
            KB_COMPAT_REPORT(table[i]->made, KB_CAUSE_NEVER_FREED,
                             .object = cudart_describe(table[i]),
                             .call = kb_say("%s", cures[table[i]->memory]));
}
