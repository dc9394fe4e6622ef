/* The host's own loads and stores: of device memory, and of managed or pinned memory that a command
 * may still be using. Both land on closed pages. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "compat/cudart/cudart.h"
#include "sim/sim.h"

enum { HANDLER_STACK = 256 << 10, OPEN = PROT_READ | PROT_WRITE };

static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
static struct sigaction earlier[NSIG];
static bool has_guards;
static const char *readable_page; /* opened for a load, so another fault there is a store */

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void protect(cudart_allocation *allocation, sim_range range, int protection)
{
    size_t start = range.start / page_size() * page_size();
    if (range.end > range.start &&
        mprotect(allocation->start + start, range.end - start, protection) == 0)
        has_guards = allocation->is_guarded = true;
}

void cudart_guard_pages(void)
{
    if (!cudart_is_busy() || !kb_compat_is_local() || !kb_compat_checks())
        return;
    cudart_allocation *allocation;
    for (size_t i = 0; (allocation = cudart_allocation_at(i)); i++) {
        sim_range read, written;
        if (!allocation->buffer || !allocation->margin || !cudart_host_may_touch(allocation))
            continue;
        kb_sim_pending_spans(allocation->buffer, &read, &written);
        protect(allocation, read, PROT_READ);
        protect(allocation, written, PROT_NONE);
    }
}

static void open_allocation(cudart_allocation *allocation)
{
    if (allocation->is_guarded)
        mprotect(allocation->start, allocation->size, OPEN);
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

static const void *instruction_of(const ucontext_t *context)
{
#if defined(__x86_64__)
    return (const void *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (const void *)context->uc_mcontext.pc;
#else
    return NULL;
#endif
}

/* Lets the access go ahead, after a finding if it meets a command. */
static void pass_guard(cudart_allocation *allocation, size_t offset, const void *instruction)
{
    char *page = allocation->start + offset / page_size() * page_size();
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
    if (mprotect(page, page_size(), is_store ? OPEN : PROT_READ) != 0)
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

static void on_signal(int number, siginfo_t *info, void *context)
{
    const char *address = info->si_addr;
    const void *instruction = instruction_of(context);
    cudart_lock();
    cudart_allocation *allocation = number == SIGSEGV ? cudart_find(address) : NULL;
    size_t offset = allocation ? (size_t)(address - allocation->start) : 0;
    if (allocation && allocation->buffer && allocation->margin && offset < allocation->size &&
        cudart_host_may_touch(allocation)) {
        pass_guard(allocation, offset, instruction);
        cudart_unlock();
        return;
    }
    cudart_report_unchecked();
    if (allocation)
        report_access(allocation, address, cudart_faulting_site(instruction));
    else if (number != SIGABRT && kb_compat_is_local())
        KB_COMPAT_REPORT(cudart_faulting_site(instruction), KB_CAUSE_HOST_SIGNAL,
                         .quoted = kb_quote("%s", strsignal(number)));
    cudart_unlock();

    /* It happens again on return. Under the judge, the sanitizer then says where. */
    struct sigaction plain = {.sa_handler = SIG_DFL};
    sigaction(number, kb_compat_is_local() ? &plain : &earlier[number], NULL);
    if (info->si_code <= 0)
        raise(number);
}

__attribute__((constructor(102))) static void watch_host(void)
{
    static char stack[HANDLER_STACK];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < KB_COUNT(signals); i++)
        sigaction(signals[i], &action, &earlier[signals[i]]);
}
