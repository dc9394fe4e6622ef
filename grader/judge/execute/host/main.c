/* The host process: this file, linked with the learner's NAME.c and a generated kb_host_call().
 * It makes the arguments that the judge describes, calls the function, and sends back what came of
 * it. It knows no expected value. */
#include <stdio.h>
#include <stdlib.h>

#include "backends/remote/remote.h"
#include "base/base.h"
#include "judge/execute/wire.h"

void kb_host_call(void *const *pointers, const double *numbers, void *bytes, double *number);

/* The leak check needs ptrace and the symbolizer needs /proc, which confinement takes away. */
const char *__asan_default_options(void)
{
    return "detect_leaks=0:symbolize=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:"
           "allocator_may_return_null=1:max_malloc_fill_size=268435456:quarantine_size_mb=64:"
           "detect_stack_use_after_return=1";
}

typedef struct {
    kb_device *device;
    void *pointers[PROTOTYPE_MAX_PARAMS];
    double numbers[PROTOTYPE_MAX_PARAMS];
} arguments;

/* Blocks of exactly the right size let ASan see one byte too many. */
static bool receive_memory(const wire_call *call, arguments *made)
{
    for (size_t i = 0; i < call->count; i++) {
        const wire_argument *argument = &call->arguments[i];
        made->numbers[i] = argument->number;
        if (argument->passing != PASS_MEMORY)
            continue;
        made->pointers[i] = malloc(argument->size);
        if (!made->pointers[i] || !kb_receive(WIRE_JUDGE_FD, made->pointers[i], argument->size))
            return false;
    }
    return true;
}

static kb_status make_handles(const wire_call *call, arguments *made)
{
    for (size_t i = 0; i < call->count; i++) {
        const wire_argument *argument = &call->arguments[i];
        if (argument->passing == PASS_MEMORY || argument->passing == PASS_NUMBER)
            continue;
        if (!made->device)
            KB_TRY(kb_device_open(NULL, &made->device));
        kb_kernel *kernel = NULL;
        kb_buffer *buffer = NULL;
        if (argument->passing == PASS_KERNEL)
            KB_TRY(kb_kernel_load(made->device, call->program, argument->kernel, &kernel));
        if (argument->passing == PASS_BUFFER)
            KB_TRY(kb_remote_borrow(made->device, argument->lent_index, &buffer));
        made->pointers[i] = kernel ? (void *)kernel : buffer ? (void *)buffer : made->device;
    }
    return KB_OK;
}

static bool answer(const wire_call *call)
{
    arguments made = {0};
    if (!receive_memory(call, &made))
        return false;
    kb_remote_attach(WIRE_PEER_FD);
    wire_return reply = {.was_called = make_handles(call, &made) == KB_OK};
    if (reply.was_called)
        kb_host_call(made.pointers, made.numbers, reply.bytes, &reply.number);
    snprintf(reply.last_error, sizeof reply.last_error, "%s", kb_last_error());
    fflush(stdout);

    /* The memory goes back before anything is waited for, so a forgotten wait shows. */
    bool sent = kb_send(WIRE_JUDGE_FD, &reply, sizeof reply);
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].passing == PASS_MEMORY)
            sent = sent && kb_send(WIRE_JUDGE_FD, made.pointers[i], call->arguments[i].size);
    kb_remote_detach();
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].passing == PASS_MEMORY)
            free(made.pointers[i]);
    const char done = 1;
    return sent && kb_send(WIRE_JUDGE_FD, &done, sizeof done);
}

/* Before any of the learner's code: a program that cannot get this far is not their fault. */
__attribute__((constructor(101))) static void say_ready(void)
{
    const char ready = 1;
    kb_send(WIRE_JUDGE_FD, &ready, sizeof ready);
}

int main(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    wire_call call;
    while (kb_receive(WIRE_JUDGE_FD, &call, sizeof call))
        if (!answer(&call))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
