#include "core/handles.h"

#include <pthread.h>

#include "base/base.h"
#include "core/internal.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static kb_handle_table handles = {.keep = 1024};

static const struct {
    const char *noun, *maker, *fate;
} words[] = {
    [KB_HANDLE_DEVICE] = {"device", "kb_device_open", "closed"},
    [KB_HANDLE_QUEUE] = {"queue", "kb_queue_create", "destroyed, or its device closed"},
    [KB_HANDLE_EVENT] = {"event", "a command with .event", "destroyed, or its device closed"},
    [KB_HANDLE_BUFFER] = {"buffer", "kb_buffer_create", "destroyed, or its device closed"},
    [KB_HANDLE_PROGRAM] = {"program", "kb_program_build", "destroyed, or its device closed"},
    [KB_HANDLE_KERNEL] = {"kernel", "kb_kernel_load or kb_program_kernel",
                          "freed with its program or device"},
};

void *kb_handle_new(kb_handle_type type, size_t size)
{
    pthread_mutex_lock(&lock);
    void *object = kb_handle_table_add(&handles, type, size);
    pthread_mutex_unlock(&lock);
    return object;
}

void kb_handle_free(void *object)
{
    pthread_mutex_lock(&lock);
    kb_handle_table_retire(&handles, object);
    pthread_mutex_unlock(&lock);
}

bool kb_handle_alive(kb_handle_type type, const void *object)
{
    pthread_mutex_lock(&lock);
    bool alive = kb_handle_table_find(&handles, type, object) == KB_LIVE_HANDLE;
    pthread_mutex_unlock(&lock);
    return alive;
}

kb_status kb_handle_check(kb_handle_type type, const void *object, const char *where)
{
    if (kb_handle_alive(type, object))
        return KB_OK;
    if (!object)
        return kb_fail(KB_INVALID, "%s: the %s is NULL; get one from %s, and check its status",
                       where, words[type].noun, words[type].maker);

    kb_phrase name = kb_say("the %s", words[type].noun);
    pthread_mutex_lock(&lock);
    bool was_one = kb_handle_table_find(&handles, type, object) == KB_RETIRED_HANDLE;
    if (was_one && type == KB_HANDLE_BUFFER)
        name = kb_buffer_name(object);
    pthread_mutex_unlock(&lock);
    if (was_one)
        return kb_fail(KB_INVALID, "%s: %s was already %s; free it only after its last use", where,
                       name.text, words[type].fate);
    return kb_fail(KB_INVALID, "%s: this is not a live %s; pass a handle from %s", where,
                   words[type].noun, words[type].maker);
}

bool kb_handle_destroyable(kb_handle_type type, const void *object, const char *where)
{
    return object && kb_handle_check(type, object, where) == KB_OK;
}

kb_status kb_check_out(const void *out, const char *where)
{
    if (out)
        return KB_OK;
    return kb_fail(KB_INVALID, "%s: the last argument is NULL; pass the address of a variable",
                   where);
}
