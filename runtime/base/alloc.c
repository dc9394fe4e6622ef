#include "base/alloc.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("kernelbook: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *kb_alloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

char *kb_strdup(const char *text)
{
    return checked(strdup(text));
}

char *kb_vformat(const char *format, va_list args)
{
    char *text = NULL;
    return checked(vasprintf(&text, format, args) < 0 ? NULL : text);
}

char *kb_format(const char *format, ...)
{
    return KB_FORMAT_ARGUMENTS(format);
}

void *kb_resize(void *items, size_t count, size_t size)
{
    return checked(reallocarray(items, count ? count : 1, size ? size : 1));
}

void *kb_grow(void *items, size_t count, size_t size)
{
    /* The capacity is never stored: it is the count, rounded up to a power of two. */
    if ((count & (count - 1)) == 0)
        items = kb_resize(items, 2 * count, size);
    memset((char *)items + count * size, 0, size);
    return items;
}
