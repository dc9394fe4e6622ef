#include "sim/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/base.h"

enum { PIECE = 1 << SIM_PIECE_BITS, HUGE_PAGES_FROM = 32 << 20 };

#define PAGE ((size_t)sysconf(_SC_PAGESIZE))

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
    if (size >= HUGE_PAGES_FROM) /* until it is touched whole */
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
    memory->generator = kb_generator_of(fill);
    memory->residence = SIM_SPARSE;
    mark_all(memory, fill->kind != KB_FILL_POISON);
    if (memory->is_borrowed)
        sim_memory_touch(memory, 0, memory->size);
}

void sim_memory_zero(sim_memory *memory)
{
    sim_memory_fill(memory, &(kb_fill){.kind = KB_FILL_INTEGERS, .element = KB_I64});
}

/* Call it before the bytes are stored, so that they get the larger pages. */
static void use_huge_pages(const sim_memory *memory)
{
    if (memory->generated && !memory->is_borrowed && memory->size >= HUGE_PAGES_FROM)
        madvise(memory->bytes, half_size(memory), MADV_HUGEPAGE);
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
    if (size == memory->size)
        use_huge_pages(memory);
    uint8_t *end = memory->generated + (offset + size - 1) / PIECE + 1;
    for (uint8_t *next = memory->generated + offset / PIECE;
         (next = memchr(next, false, (size_t)(end - next)));) {
        const uint8_t *after = memchr(next, true, (size_t)(end - next));
        size_t pieces = (size_t)((after ? after : end) - next),
               start = (size_t)(next - memory->generated) * PIECE;
        kb_generator_bytes(&memory->generator, start, KB_MIN(pieces * PIECE, memory->size - start),
                           memory->bytes + start);
        memset(next, true, pieces);
        count += pieces;
    }
    if (size == memory->size)
        all_generated(memory);
    return count;
}

/* Counts the bytes as written, and gives their address. */
static char *overwrite(sim_memory *memory, size_t offset, size_t size)
{
    if (size == memory->size) {
        use_huge_pages(memory);
        all_generated(memory);
        mark_all(memory, true);
    }
    sim_memory_touch(memory, offset, size);
    memory->residence = SIM_SPARSE;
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

static size_t first_undefined(const sim_memory *memory, size_t start)
{
    const uint8_t *marks = memory->marks;
    for (size_t size; (size = KB_MIN(PIECE, memory->size - start)) > 0; start += size)
        if (marks[start] != SIM_DEFINED || memcmp(marks + start, marks + start + 1, size - 1) != 0)
            break;
    return start;
}

void sim_memory_settle(sim_memory *memory)
{
    size_t guess = memory->defined_below;
    if (!memory->marks || (memory->defined_below = first_undefined(memory, guess)) < memory->size ||
        (guess > 0 && (memory->defined_below = first_undefined(memory, 0)) < memory->size))
        return;
    madvise(memory->marks, half_size(memory), MADV_DONTNEED);
    memory->marks = NULL;
    memory->defined_below = 0;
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
    if (from->residence == SIM_STREAMED && to != from && from_offset % sizeof(uint64_t) == 0) {
        bool is_partial = to->is_partial;
        kb_generator_bytes(&from->generator, from_offset, size, overwrite(to, offset, size));
        to->is_partial = is_partial;
        return;
    }
    sim_memory_touch(from, from_offset, size);
    sim_memory_touch(to, offset, size);
    memmove(to->bytes + offset, from->bytes + from_offset, size);
    to->residence = SIM_SPARSE;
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
