#include "result/guesses.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"

void guess_add(guess_list *list, const char *format, ...)
{
    char *sentence = KB_FORMAT_ARGUMENTS(format);
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], sentence) == 0) {
            free(sentence);
            return;
        }
    }
    *KB_PUSH(list->items, list->count) = sentence;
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
