#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "core/internal.h"

static const kb_backend *const backends[] = {&kb_sim_backend, &kb_opencl_backend, &kb_cuda_backend,
                                             &kb_remote_backend};
static const kb_backend *redirected;

void kb_redirect_devices(const kb_backend *backend)
{
    redirected = backend;
}

size_t kb_device_list(kb_device_info *infos, size_t capacity)
{
    if (!infos)
        capacity = 0;
    if (redirected)
        return redirected->list(infos, capacity);
    size_t count = 0;
    for (size_t i = 0; i < KB_COUNT(backends); i++) {
        size_t space = count < capacity ? capacity - count : 0;
        count += backends[i]->list(space ? infos + count : NULL, space);
    }
    return count;
}

/* Whether `id` is `prefix`, or continues it after a colon. */
static bool id_begins(const char *id, const char *prefix)
{
    const char *rest = kb_after(id, prefix);
    return rest && (*rest == '\0' || *rest == ':');
}

kb_status kb_choose_device(const kb_device_info *infos, size_t count, const char *id, size_t *index)
{
    *index = count;
    for (size_t i = count; i-- > 0;)
        if (id_begins(infos[i].id, id) && (*index == count || infos[i].type == KB_DEVICE_GPU ||
                                           infos[*index].type != KB_DEVICE_GPU))
            *index = i;
    if (*index < count)
        return KB_OK;

    kb_text choices = {0};
    for (size_t i = 0; i < count; i++)
        kb_text_printf(&choices, "%s %s (%s)", i ? "," : "; choose from", infos[i].id,
                       infos[i].name);
    kb_fail(KB_NO_DEVICE, "there is no device \"%s\"%s", id, kb_text_string(&choices));
    kb_text_free(&choices);
    return KB_NO_DEVICE;
}

kb_status kb_pick_device(const kb_backend *backend, const char *selector, size_t *index,
                         kb_device_info *info)
{
    size_t capacity = backend->list(NULL, 0);
    kb_device_info *infos = kb_alloc(capacity, sizeof *infos);
    size_t count = backend->list(infos, capacity);
    char *id = kb_format("%s%s%s", backend->name, *selector ? ":" : "", selector);
    kb_status status = kb_choose_device(infos, KB_MIN(count, capacity), id, index);
    if (status == KB_OK)
        *info = infos[*index];
    free(id);
    free(infos);
    return status;
}

/* False if KB_LANG is set to something else. */
static bool language_setting(kb_language *language)
{
    const char *name = getenv("KB_LANG");
    *language = 0;
    if (!name || !*name)
        return true;
    if (strcmp(name, "cl") == 0 || strcmp(name, "opencl") == 0)
        *language = KB_OPENCL;
    if (strcmp(name, "cu") == 0 || strcmp(name, "cuda") == 0)
        *language = KB_CUDA;
    return *language != 0;
}

static kb_status open_backend(kb_device *dev, const char *id)
{
    if (redirected) {
        dev->backend = redirected;
        return redirected->open(dev, id ? id : "");
    }
    if (!id)
        id = getenv("KB_DEVICE");
    if (!id || !*id)
        id = "sim";
    for (size_t i = 0; i < KB_COUNT(backends); i++) {
        if (id_begins(id, backends[i]->name)) {
            const char *colon = strchr(id, ':');
            dev->backend = backends[i];
            return dev->backend->open(dev, colon ? colon + 1 : "");
        }
    }
    return kb_fail(KB_NO_DEVICE,
                   "there is no device \"%s\"; use sim, opencl, cuda, or an id that "
                   "`kernelbook devices` lists",
                   id);
}

kb_status kb_device_open(const char *id, kb_device **out)
{
    KB_TRY(kb_check_out(out, __func__));
    *out = NULL;
    kb_language language = 0;
    if (!language_setting(&language))
        return kb_fail(KB_INVALID, "KB_LANG is \"%s\"; set it to cl or cu", getenv("KB_LANG"));

    kb_device *dev = kb_handle_new(KB_HANDLE_DEVICE, sizeof *dev);
    kb_status status = open_backend(dev, id);
    if (status != KB_OK) {
        kb_handle_free(dev);
        return status;
    }
    status = kb_queue_create(dev, &dev->own_queue);
    if (status != KB_OK) {
        kb_device_close(dev);
        return status;
    }
    *out = dev;
    return KB_OK;
}

void kb_device_close(kb_device *dev)
{
    if (!kb_handle_destroyable(KB_HANDLE_DEVICE, dev, __func__))
        return;
    dev->closing = true;
    kb_device_finish(dev);
    if (dev->state)
        dev->release_state(dev->state);
    free(dev->state);
    while (dev->events)
        kb_event_destroy(dev->events);
    while (dev->programs)
        kb_program_destroy(dev->programs);
    while (dev->buffers)
        kb_buffer_destroy(dev->buffers);
    while (dev->queues)
        kb_queue_free(dev->queues);
    dev->backend->close(dev);
    kb_handle_free(dev);
}

const kb_device_info *kb_device_describe(const kb_device *dev)
{
    static const kb_device_info none;
    return kb_handle_check(KB_HANDLE_DEVICE, dev, __func__) == KB_OK ? &dev->info : &none;
}

kb_language kb_device_language(const kb_device *dev)
{
    if (kb_handle_check(KB_HANDLE_DEVICE, dev, __func__) != KB_OK)
        return KB_OPENCL;
    kb_language wanted = dev->language;
    if (!wanted)
        language_setting(&wanted);
    if (wanted & dev->info.languages)
        return wanted;
    return dev->info.languages & KB_OPENCL ? KB_OPENCL : KB_CUDA;
}

kb_status kb_device_finish(kb_device *dev)
{
    KB_TRY(kb_handle_check(KB_HANDLE_DEVICE, dev, __func__));
    kb_status status = KB_OK;
    for (kb_queue *queue = dev->queues; queue; queue = queue->next) {
        kb_status finished = dev->backend->queue_finish(queue);
        if (finished != KB_OK)
            status = finished;
    }
    return status;
}

kb_queue *kb_device_queue(const kb_device *dev)
{
    return dev->own_queue;
}

bool kb_device_is_remote(const kb_device *dev)
{
    return dev->backend == &kb_remote_backend;
}

void *kb_device_state(kb_device *dev, size_t size, void (*release)(void *state))
{
    if (!dev->state) {
        dev->state = kb_alloc(1, size);
        dev->release_state = release;
    }
    return dev->state;
}
