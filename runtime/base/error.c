#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/alloc.h"

static pthread_key_t message_key;
static pthread_once_t message_once = PTHREAD_ONCE_INIT;

static _Thread_local void (*failure_observer)(kb_status status);

void kb_observe_failures(void (*observer)(kb_status status))
{
    failure_observer = observer;
}

static void create_message_key(void)
{
    pthread_key_create(&message_key, free);
}

const char *kb_last_error(void)
{
    pthread_once(&message_once, create_message_key);
    const char *message = pthread_getspecific(message_key);
    return message ? message : "";
}

kb_status kb_fail(kb_status status, const char *format, ...)
{
    char *message = KB_FORMAT_ARGUMENTS(format);
    pthread_once(&message_once, create_message_key);
    free(pthread_getspecific(message_key));
    pthread_setspecific(message_key, message);
    if (failure_observer)
        failure_observer(status);
    return status;
}

const char *kb_status_name(kb_status status)
{
    static const char *const names[] = {
        [KB_OK] = "KB_OK",
        [KB_INVALID] = "KB_INVALID",
        [KB_NO_MEMORY] = "KB_NO_MEMORY",
        [KB_NO_DEVICE] = "KB_NO_DEVICE",
        [KB_NOT_FOUND] = "KB_NOT_FOUND",
        [KB_BUILD_FAILED] = "KB_BUILD_FAILED",
        [KB_KERNEL_FAULT] = "KB_KERNEL_FAULT",
        [KB_TIMEOUT] = "KB_TIMEOUT",
        [KB_UNSUPPORTED] = "KB_UNSUPPORTED",
        [KB_DEVICE_ERROR] = "KB_DEVICE_ERROR",
        [KB_HAZARD] = "KB_HAZARD",
    };
    return (size_t)status < KB_COUNT(names) ? names[status] : "not a kb_status";
}
