/* The host's own loads and stores: of device memory, and of managed or pinned memory that a command
 * may still be using. Both land on closed pages, or on traps. */
#include <signal.h>
#include <string.h>

#include "compat/cudart/cudart.h"
#include "sim/sim.h"

enum { HANDLER_STACK = 256 << 10 };

static bool has_guards;
static const char *readable_page; /* opened for a load, so another fault there is a store */

/* Reports the host's access if it meets a command, and says whether it did. */
static bool check_access(cudart_allocation *allocation, size_t offset, bool is_store,
                         const void *instruction)
{
    kb_pending pending;
    if (kb_buffer_pending(allocation->buffer, offset, is_store, &pending) != KB_OK ||
        !pending.user[0])
        return false;
    kb_compat_site site = cudart_faulting_site(instruction);
    KB_COMPAT_REPORT(site.file ? site : ((kb_compat_site){pending.site.file, pending.site.line}),
                     pending.user_writes ? KB_CAUSE_HOST_USES_EARLY : KB_CAUSE_HOST_STORES_EARLY,
                     .object = cudart_describe(allocation), .offset = (int64_t)offset,
                     .subject = kb_say("%s", pending.user),
                     .other_line = kb_line_at(pending.site.file, pending.site.line));
    return true;
}

static void open_allocation(cudart_allocation *allocation)
{
    kb_sim_range range = allocation->guarded;
    kb_pages_protect(allocation->start + range.start, range.end - range.start, KB_PAGES_OPEN);
    allocation->guarded = (kb_sim_range){0};
}

static void on_trap(void *context, const char *address, bool is_store)
{
    cudart_lock();
    cudart_allocation *allocation = cudart_find(address);
    if (allocation == context && allocation->buffer && !allocation->was_reported &&
        check_access(allocation, (size_t)(address - allocation->start), is_store, NULL)) {
        allocation->was_reported = true;
        open_allocation(allocation);
    }
    cudart_unlock();
}

/* Whole pages are closed, and the rest is trapped. Without traps, its pages are closed too if they
 * hold nothing else. */
static void guard(cudart_allocation *allocation, size_t start, size_t end, kb_page_access access)
{
    size_t page = kb_page_size();
    if (start >= end)
        return;
    has_guards = true;
    kb_trap_edges(allocation->start + start, end - start, on_trap, allocation);
    if (kb_traps_work() || !allocation->margin) {
        start += -(uintptr_t)(allocation->start + start) % page;
        end -= KB_MIN((uintptr_t)(allocation->start + end) % page, end);
    }
    kb_sim_range *all = &allocation->guarded;
    if (start < end && kb_pages_protect(allocation->start + start, end - start, access))
        *all = (kb_sim_range){all->end ? KB_MIN(all->start, start) : start, KB_MAX(all->end, end)};
}

void cudart_guard_pages(void)
{
    if (!cudart_is_busy() || !kb_compat_checks())
        return;
    cudart_allocation *allocation;
    for (size_t i = 0; (allocation = cudart_allocation_at(i)); i++) {
        kb_pending pending;
        if (!allocation->buffer || !cudart_host_may_touch(allocation) ||
            kb_buffer_pending(allocation->buffer, SIZE_MAX, false, &pending) != KB_OK)
            continue;
        guard(allocation, pending.read.start, pending.read.end, KB_PAGES_READABLE);
        guard(allocation, pending.written.start, pending.written.end, KB_PAGES_CLOSED);
    }
}

void cudart_open_pages(void)
{
    cudart_allocation *allocation;
    for (size_t i = 0; has_guards && (allocation = cudart_allocation_at(i)); i++) {
        kb_traps_clear(allocation);
        open_allocation(allocation);
        allocation->was_reported = false;
    }
    has_guards = false;
    readable_page = NULL;
}

/* Lets the access go ahead, after a finding if it meets a command. */
static void pass_guard(cudart_allocation *allocation, char *address, const void *instruction)
{
    char *page = address - (uintptr_t)address % kb_page_size();
    bool is_store = page == readable_page;
    readable_page = page;
    allocation->was_reported |=
        check_access(allocation, (size_t)(address - allocation->start), is_store, instruction);
    if (allocation->was_reported ||
        !kb_pages_protect(page, 1, is_store ? KB_PAGES_OPEN : KB_PAGES_READABLE))
        open_allocation(allocation);
}

static void report_access(const cudart_allocation *allocation, const char *address,
                          kb_compat_site site)
{
    kb_cause cause = !allocation->buffer                 ? KB_CAUSE_HOST_USES_FREED
                     : cudart_host_may_touch(allocation) ? KB_CAUSE_HOST_USES_MARGIN
                                                         : KB_CAUSE_HOST_TOUCHES_DEVICE;
    KB_COMPAT_REPORT(site, cause, .object = cudart_describe(allocation),
                     .offset = address - allocation->start);
}

static kb_signal_outcome on_signal(int number, char *address, const void *instruction)
{
    cudart_lock();
    cudart_allocation *allocation = number == SIGSEGV ? cudart_find(address) : NULL;
    size_t offset = allocation ? (size_t)(address - allocation->start) : 0;
    if (allocation && allocation->buffer && offset < allocation->size &&
        cudart_host_may_touch(allocation) && (allocation->margin || allocation->guarded.end)) {
        if (allocation->guarded.end) /* else another thread has opened it meanwhile */
            pass_guard(allocation, address, instruction);
        cudart_unlock();
        return KB_SIGNAL_RESUME;
    }
    cudart_report_unchecked();
    if (allocation)
        report_access(allocation, address, cudart_faulting_site(instruction));
    else if (number != SIGABRT && kb_compat_is_local())
        KB_COMPAT_REPORT(cudart_faulting_site(instruction), KB_CAUSE_HOST_SIGNAL,
                         .quoted = kb_quote("%s", strsignal(number)));
    cudart_unlock();
    /* Under the judge, the sanitizer says where. */
    return kb_compat_is_local() ? KB_SIGNAL_FATAL : KB_SIGNAL_PASS_ON;
}

__attribute__((constructor(102))) static void watch_host(void)
{
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
    static char stack[HANDLER_STACK];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (size_t i = 0; i < KB_COUNT(signals); i++)
        kb_watch_signal(signals[i], on_signal);
}
