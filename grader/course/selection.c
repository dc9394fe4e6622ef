#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/course_file.h"
#include "course/rules.h"
#include "term/term.h"

selected *selection_find(const selection *s, const exercise *ex)
{
    for (size_t i = 0; i < s->count; i++)
        if (s->items[i].exercise == ex)
            return &s->items[i];
    return NULL;
}

static void add(selection *s, const exercise *ex, bool by_name)
{
    selected *item = selection_find(s, ex);
    if (!item)
        item = KB_PUSH(s->items, s->count);
    item->exercise = ex;
    item->by_name |= by_name;
}

static bool names_chapter(const char *word, const char *chapter)
{
    char *word_end, *chapter_end;
    bool same_number = strtol(word, &word_end, 10) == strtol(chapter, &chapter_end, 10);
    return strcmp(word, chapter) == 0 || (same_number && !*word_end && chapter_end != chapter);
}

static kb_status add_word(const catalogue *all, const char *word, selection *out)
{
    const exercise *named = catalogue_find(all, word);
    if (named) {
        add(out, named, true);
        return KB_OK;
    }
    KB_TRY(catalogue_refuse_broken(all, word));
    nearest guess = {.typed = word};
    bool is_chapter = false;
    for (size_t i = 0; i < all->count; i++) {
        const exercise *ex = &all->exercises[i];
        nearest_offer(&guess, ex->name);
        nearest_offer(&guess, ex->chapter);
        if (names_chapter(word, ex->chapter)) {
            add(out, ex, false);
            is_chapter = true;
        }
    }
    for (size_t i = 0; i < all->broken_count; i++)
        if (names_chapter(word, all->broken[i].chapter))
            return catalogue_refuse_broken(all, all->broken[i].name);
    if (is_chapter)
        return KB_OK;
    if (guess.best)
        return kb_fail(KB_INVALID, "no exercise or chapter is named \"%s\"; did you mean \"%s\"?",
                       word, guess.best);
    return kb_fail(KB_INVALID,
                   "no exercise or chapter is named \"%s\"; `kernelbook list` shows them all",
                   word);
}

kb_status selection_parse(const catalogue *all, const char *list, selection *out)
{
    *out = (selection){0};
    for (size_t i = 0; !list && i < all->count; i++)
        add(out, &all->exercises[i], false);
    char *mistake = NULL;
    for (char *word; list && (word = list_next(&list, ", \t")); free(word))
        if (add_word(all, word, out) != KB_OK && !mistake)
            mistake = kb_strdup(kb_last_error());
    kb_status status = mistake ? kb_fail(KB_INVALID, "%s", mistake) : KB_OK;
    free(mistake);
    if (status == KB_OK && out->count == 0)
        return kb_fail(KB_INVALID, "expected exercises or chapters, as in add,05");
    return status;
}
