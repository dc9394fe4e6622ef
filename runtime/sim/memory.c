#include "sim/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"
#include "sim/sim.h"

enum { PIECE = 1 << SIM_PIECE_BITS };

#define PAGE ((size_t)KB_MAX(sysconf(_SC_PAGESIZE), KB_SIM_SPOT_SIZE))

/* One mapping holds the bytes, unless they are borrowed, and then their marks. */
static size_t half_size(const sim_memory *memory)
{
    return (memory->size + PAGE - 1) / PAGE * PAGE;
}

static void mark_all(sim_memory *memory, bool is_defined)
{
    if (memory->is_borrowed)
        return;
    uint8_t *marks = (uint8_t *)memory->bytes + half_size(memory);
    if (memory->marks)
        madvise(marks, half_size(memory), MADV_DONTNEED);
    memory->marks = is_defined ? NULL : marks;
    memory->is_partial = memory->saw_atomics = false;
}

kb_status sim_memory_create(sim_memory *memory, size_t size, void *host)
{
    *memory = (sim_memory){.bytes = host, .size = size, .is_borrowed = host != NULL};
    if (host)
        return KB_OK;
    void *mapping = mmap(NULL, 2 * half_size(memory), PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping == MAP_FAILED)
        return kb_fail(KB_NO_MEMORY, "this machine has no room for a buffer of %zu bytes", size);
    if (size >= KB_SIM_LARGE_BUFFER)
        madvise(mapping, 2 * half_size(memory), MADV_NOHUGEPAGE);
    memory->bytes = mapping;
    sim_memory_fill(memory, &(kb_fill){.kind = KB_FILL_POISON, .element = KB_U32});
    return KB_OK;
}

void sim_memory_destroy(sim_memory *memory)
{
    if (memory->bytes && !memory->is_borrowed)
        munmap(memory->bytes, 2 * half_size(memory));
    free(memory->generated);
    free(memory->garbage);
    *memory = (sim_memory){0};
}

void sim_memory_fill(sim_memory *memory, const kb_fill *fill)
{
    free(memory->generated);
    memory->generated = kb_alloc(memory->size / PIECE + 1, 1);
    memory->fill = *fill;
    memory->is_modified = false;
    mark_all(memory, fill->kind != KB_FILL_POISON);
    if (memory->is_borrowed)
        sim_memory_touch(memory, 0, memory->size);
}

void sim_memory_zero(sim_memory *memory)
{
    sim_memory_fill(memory, &(kb_fill){.kind = KB_FILL_INTEGERS, .element = KB_I64});
}

static void all_generated(sim_memory *memory)
{
    free(memory->generated);
    memory->generated = NULL;
}

size_t sim_memory_touch(sim_memory *memory, size_t offset, size_t size)
{
    size_t count = 0;
    if (!memory->generated || size == 0)
        return 0;
    for (size_t piece = offset / PIECE; piece * PIECE < offset + size; piece++) {
        if (memory->generated[piece])
            continue;
        size_t start = piece * PIECE;
        kb_fill_bytes(&memory->fill, start, KB_MIN(PIECE, memory->size - start),
                      memory->bytes + start);
        memory->generated[piece] = true;
        count++;
    }
    if (size == memory->size)
        all_generated(memory);
    return count;
}

bool sim_memory_forget(sim_memory *memory)
{
    if (!memory->generated || memory->size < KB_SIM_LARGE_BUFFER)
        return true;
    if (memory->is_modified && memory->fill.kind != KB_FILL_POISON)
        return false;
    size_t last_spot = (memory->size - KB_SIM_SPOT_SIZE) / PAGE * PAGE;
    for (size_t start = PAGE; start < last_spot; start += KB_SIM_SPOT_SPACING) {
        size_t size = KB_MIN(KB_SIM_SPOT_SPACING - PAGE, last_spot - start);
        if (!memchr(memory->generated + start / PIECE, true, size / PIECE))
            continue;
        memset(memory->generated + start / PIECE, false, size / PIECE);
        madvise(memory->bytes + start, size, MADV_DONTNEED);
        if (memory->marks)
            madvise(memory->marks + start, size, MADV_DONTNEED);
    }
    return true;
}

/* Counts the bytes as written, and gives their address. */
static char *overwrite(sim_memory *memory, size_t offset, size_t size)
{
    if (size == memory->size) {
        all_generated(memory);
        mark_all(memory, true);
    }
    sim_memory_touch(memory, offset, size);
    memory->is_modified = true;
    if (memory->marks)
        memset(memory->marks + offset, SIM_DEFINED, size);
    return memory->bytes + offset;
}

void sim_memory_write(sim_memory *memory, size_t offset, const void *source, size_t size)
{
    memmove(overwrite(memory, offset, size), source, size);
}

void sim_memory_repeat(sim_memory *memory, size_t offset, size_t size, const void *pattern,
                       size_t pattern_size)
{
    char *bytes = memcpy(overwrite(memory, offset, size), pattern, pattern_size);
    for (size_t done = pattern_size; done < size; done *= 2)
        memcpy(bytes + done, bytes, KB_MIN(done, size - done));
}

void sim_memory_read(sim_memory *memory, size_t offset, void *destination, size_t size)
{
    sim_memory_touch(memory, offset, size);
    memmove(destination, memory->bytes + offset, size);
}

void sim_memory_add_marks(sim_memory *memory)
{
    if (!memory->marks && !memory->is_borrowed)
        memory->marks = memset(memory->bytes + half_size(memory), SIM_DEFINED, memory->size);
}

size_t sim_memory_find(const sim_memory *memory, size_t start, size_t end, uint8_t mark)
{
    if (!memory->marks)
        return mark == SIM_DEFINED ? start : end;
    const uint8_t *found = memchr(memory->marks + start, mark, end - start);
    return found ? (size_t)(found - memory->marks) : end;
}

void sim_memory_forgive(sim_memory *memory)
{
    size_t size = memory->size;
    for (size_t at = 0; (at = sim_memory_find(memory, at, size, SIM_GARBAGE)) < size;)
        while (at < size && memory->marks[at] == SIM_GARBAGE)
            memory->marks[at++] = SIM_DEFINED;
    free(memory->garbage);
    memory->garbage = NULL;
}

void sim_memory_copy(sim_memory *to, size_t offset, sim_memory *from, size_t from_offset,
                     size_t size)
{
    sim_memory_touch(from, from_offset, size);
    sim_memory_touch(to, offset, size);
    memmove(to->bytes + offset, from->bytes + from_offset, size);
    to->is_modified = true;
    to->is_partial |= from->is_partial;
    if (from->marks)
        sim_memory_add_marks(to);
    if (to->marks && from->marks)
        memmove(to->marks + offset, from->marks + from_offset, size);
    else if (to->marks)
        memset(to->marks + offset, SIM_DEFINED, size);
}

bool sim_memory_next_written(const sim_memory *memory, size_t *offset, size_t *size)
{
    size_t start = *offset, end = memory->size;
    if (memory->marks) {
        while (start < end && memory->marks[start] == SIM_NEVER_WRITTEN)
            if (memory->generated && !memory->generated[start / PIECE])
                start = (start / PIECE + 1) * PIECE;
            else
                start++;
        const uint8_t *gap =
            start < end ? memchr(memory->marks + start, SIM_NEVER_WRITTEN, end - start) : NULL;
        end = gap ? (size_t)(gap - memory->marks) : end;
    }
    if (start >= end)
        return false;
    *offset = start;
    *size = end - start;
    return true;
}
