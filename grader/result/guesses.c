#include "result/guesses.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

void guess_add(guess_list *list, const char *format, ...)
{
    kb_text sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    kb_text_vprintf(&sentence, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], kb_text_string(&sentence)) == 0) {
            kb_text_free(&sentence);
            return;
        }
    }
    *KB_PUSH(list->items, list->count) = kb_text_take(&sentence);
}

void guess_add_all(guess_list *list, const guess_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        guess_add(list, "%s", more->items[i]);
}

void guess_list_free(guess_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (guess_list){0};
}
