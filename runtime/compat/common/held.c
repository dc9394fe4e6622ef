/* Warnings that wait to see what the program does next. */
#include <string.h>

#include "compat/common/common.h"

enum { MAX_GARBAGE = 32, MAX_UNWRITTEN = 8, TRAPPED_BYTES = 32 << 10 };

static kb_finding garbage[MAX_GARBAGE], unwritten[MAX_UNWRITTEN];
static size_t garbage_count, next_unwritten;

static void hold_garbage(const kb_finding *warning)
{
    for (size_t i = 0; i < garbage_count; i++)
        if (garbage[i].places[0].line == warning->places[0].line &&
            strcmp(garbage[i].places[0].file, warning->places[0].file) == 0)
            return;
    if (garbage_count < MAX_GARBAGE)
        garbage[garbage_count++] = *warning;
}

void kb_compat_release_warnings(void)
{
    for (size_t i = 0; i < garbage_count; i++)
        if (!kb_compat_was_a_finding(&garbage[i]))
            kb_compat_tell(garbage[i]);
    garbage_count = 0;
}

/* Other traps may lie on the same byte. */
__attribute__((no_sanitize("address"))) static char peek(const char *address)
{
    return *address;
}

/* The memory may have been filled or reused since, and then no longer holds the poison. */
static void on_unwritten_touched(void *context, const char *address, bool is_store)
{
    const kb_finding *warning = context;
    const kb_facts *facts = &warning->facts;
    size_t into = (uintptr_t)address - facts->address;
    const uint32_t poison = KB_POISON;
    bool is_poison = !is_store;
    for (size_t i = 0; is_poison && i < KB_MIN(facts->size - into, sizeof poison); i++)
        is_poison = peek(address + i) ==
                    ((const char *)&poison)[((size_t)facts->offset + into + i) % sizeof poison];
    if (is_poison)
        kb_compat_tell(*warning);
}

/* A right program may copy more than it needs, such as the whole array behind a short list. So
 * unless the grid plainly fell short, the warning waits for the host to read such an element. */
static void hold_unwritten(const kb_finding *warning)
{
    const kb_facts *facts = &warning->facts;
    if (kb_compat_has_spoiled_results())
        return;
    if ((facts->flags & KB_INDEX_IS_THREAD) || (!kb_traps_work() && facts->object.element_size)) {
        kb_compat_tell(*warning);
        return;
    }
    kb_finding *kept = &unwritten[next_unwritten++ % MAX_UNWRITTEN];
    const char *start = (const char *)(uintptr_t)facts->address;
    size_t head = KB_MIN(facts->size, TRAPPED_BYTES),
           tail = KB_MIN(facts->size - head, TRAPPED_BYTES);
    kb_traps_clear(kept);
    *kept = *warning;
    kb_trap_set(start, head, on_unwritten_touched, kept);
    kb_trap_set(start + facts->size - tail, tail, on_unwritten_touched, kept);
}

void kb_compat_tell_or_hold(const kb_finding *finding)
{
    if (finding->cause == KB_CAUSE_UNWRITTEN_COPIED)
        hold_unwritten(finding);
    else if (finding->kind == KB_FINDING_UNINITIALIZED && finding->is_warning)
        hold_garbage(finding);
    else
        kb_compat_tell(*finding);
}
