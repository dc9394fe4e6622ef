/* Strings. */
#ifndef KB_BASE_TEXT_H
#define KB_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

bool kb_starts_with(const char *text, const char *prefix);
bool kb_ends_with(const char *text, const char *suffix);

/* What follows `prefix` in `text`; NULL if it does not start so. */
const char *kb_after(const char *text, const char *prefix);

/* Whether the first `length` bytes of `text` are exactly `word`. */
bool kb_is_word(const char *text, size_t length, const char *word);

/* A growing string. Start from {0}. */
typedef struct {
    char *data; /* NULL while empty, else NUL-terminated */
    size_t length, capacity;
} kb_text;

void kb_text_append(kb_text *text, const void *bytes, size_t size);
void kb_text_printf(kb_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void kb_text_vprintf(kb_text *text, const char *format, va_list args)
    __attribute__((format(printf, 2, 0)));

/* Never NULL. */
const char *kb_text_string(const kb_text *text);

/* Hands over the malloc'd string, never NULL, and leaves the text empty. */
char *kb_text_take(kb_text *text);
void kb_text_free(kb_text *text);

/* Part of a message, by value, so that it needs no freeing. */
typedef struct {
    char text[256];
} kb_phrase;

kb_phrase kb_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
