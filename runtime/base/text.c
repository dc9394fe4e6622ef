#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

bool kb_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool kb_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

const char *kb_after(const char *text, const char *prefix)
{
    return kb_starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

bool kb_is_word(const char *text, size_t length, const char *word)
{
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

/* Makes space for `size` more bytes and a NUL, and gives their address. */
static char *reserve(kb_text *text, size_t size)
{
    size_t needed = text->length + size + 1;
    if (needed > text->capacity) {
        text->capacity = KB_MAX(needed, 2 * text->capacity + 64);
        text->data = kb_resize(text->data, text->capacity, 1);
    }
    return text->data + text->length;
}

void kb_text_append(kb_text *text, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    memcpy(reserve(text, size), bytes, size);
    text->length += size;
    text->data[text->length] = '\0';
}

void kb_text_vprintf(kb_text *text, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length <= 0)
        return;
    vsnprintf(reserve(text, (size_t)length), (size_t)length + 1, format, args);
    text->length += (size_t)length;
}

void kb_text_printf(kb_text *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    kb_text_vprintf(text, format, args);
    va_end(args);
}

const char *kb_text_string(const kb_text *text)
{
    return text->data ? text->data : "";
}

char *kb_text_take(kb_text *text)
{
    char *string = text->data ? text->data : kb_strdup("");
    *text = (kb_text){0};
    return string;
}

void kb_text_free(kb_text *text)
{
    free(text->data);
    *text = (kb_text){0};
}

kb_phrase kb_say(const char *format, ...)
{
    kb_phrase phrase;
    va_list args;
    va_start(args, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, args);
    va_end(args);
    return phrase;
}
