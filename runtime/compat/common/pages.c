#include "compat/common/pages.h"

#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_HANDLERS = 2 }; /* one program may use both CUDA and OpenCL */

static kb_signal_handler *handlers[MAX_HANDLERS];
static struct sigaction earlier[NSIG];

size_t kb_page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

bool kb_pages_protect(const void *start, size_t size, kb_page_access access)
{
    static const int protections[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
    size_t lead = (uintptr_t)start % kb_page_size();
    return size > 0 && mprotect((char *)start - lead, lead + size, protections[access]) == 0;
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

static void on_signal(int number, siginfo_t *info, void *context)
{
    kb_signal_outcome outcome = KB_SIGNAL_PASS_ON;
    for (int i = MAX_HANDLERS; i-- > 0 && outcome == KB_SIGNAL_PASS_ON;)
        if (handlers[i])
            outcome = handlers[i](number, info->si_addr, instruction_of(context));
    if (outcome == KB_SIGNAL_RESUME)
        return;
    struct sigaction next =
        outcome == KB_SIGNAL_FATAL ? (struct sigaction){.sa_handler = SIG_DFL} : earlier[number];
    if (next.sa_flags & SA_SIGINFO) {
        next.sa_sigaction(number, info, context);
        return;
    }
    sigaction(number, &next, NULL); /* a fault comes again on return, and goes there */
    if (info->si_code <= 0)
        raise(number);
}

void kb_watch_signal(int number, kb_signal_handler *handler)
{
    handlers[handlers[0] && handlers[0] != handler] = handler;
    struct sigaction ours = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK}, old;
    if (sigaction(number, &ours, &old) == 0 && old.sa_sigaction != on_signal)
        earlier[number] = old;
}
