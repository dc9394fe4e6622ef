/* The host's own loads and stores: of device memory, and of managed or pinned memory that a command
 * may still be using. Both land on closed pages. */
#include <signal.h>
#include <string.h>

#include "compat/cudart/cudart.h"
#include "sim/sim.h"

enum { HANDLER_STACK = 256 << 10 };

static bool has_guards;
static const char *readable_page; /* opened for a load, so another fault there is a store */

static void protect(cudart_allocation *allocation, kb_sim_range range, kb_page_access access)
{
    if (range.end > range.start &&
        kb_pages_protect(allocation->start + range.start, range.end - range.start, access))
        has_guards = allocation->is_guarded = true;
}

void cudart_guard_pages(void)
{
    if (!cudart_is_busy() || !kb_compat_is_local() || !kb_compat_checks())
        return;
    cudart_allocation *allocation;
    for (size_t i = 0; (allocation = cudart_allocation_at(i)); i++) {
        kb_sim_range read, written;
        if (!allocation->buffer || !allocation->margin || !cudart_host_may_touch(allocation))
            continue;
        kb_sim_pending_spans(allocation->buffer, &read, &written);
        protect(allocation, read, KB_PAGES_READABLE);
        protect(allocation, written, KB_PAGES_CLOSED);
    }
}

static void open_allocation(cudart_allocation *allocation)
{
    if (allocation->is_guarded)
        kb_pages_protect(allocation->start, allocation->size, KB_PAGES_OPEN);
    allocation->is_guarded = false;
}

void cudart_open_pages(void)
{
    cudart_allocation *allocation;
    for (size_t i = 0; has_guards && (allocation = cudart_allocation_at(i)); i++)
        open_allocation(allocation);
    has_guards = false;
    readable_page = NULL;
}

/* Lets the access go ahead, after a finding if it meets a command. */
static void pass_guard(cudart_allocation *allocation, size_t offset, const void *instruction)
{
    char *page = allocation->start + offset / kb_page_size() * kb_page_size();
    bool is_store = page == readable_page;
    kb_sim_user user;
    if (kb_sim_find_user(allocation->buffer, offset, is_store, &user)) {
        open_allocation(allocation);
        KB_COMPAT_REPORT(cudart_faulting_site(instruction),
                         user.writes ? KB_CAUSE_HOST_USES_EARLY : KB_CAUSE_HOST_STORES_EARLY,
                         .object = cudart_describe(allocation), .offset = (int64_t)offset,
                         .subject = kb_say("%s", user.name),
                         .other_line = kb_line_at(user.file, user.line));
        return;
    }
    readable_page = page;
    if (!kb_pages_protect(page, 1, is_store ? KB_PAGES_OPEN : KB_PAGES_READABLE))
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
    if (allocation && allocation->buffer && allocation->margin && offset < allocation->size &&
        cudart_host_may_touch(allocation)) {
        pass_guard(allocation, offset, instruction);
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
