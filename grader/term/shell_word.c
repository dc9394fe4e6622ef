#include "term/shell_word.h"

#include <string.h>

void append_shell_word(kb_text *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,=@";
    const char *quote = word[0] && !word[strspn(word, plain)] ? "" : "'";
    kb_text_printf(text, "%s%s", text->length ? " " : "", quote);
    for (; *word; word++)
        kb_text_printf(text, *word == '\'' ? "'\\''" : "%c", *word);
    kb_text_printf(text, "%s", quote);
}
