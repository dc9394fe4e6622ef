/* Small pieces of a message. */
#include <stdlib.h>
#include <string.h>

#include "term/term.h"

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

const char *glyph(const char *unicode, const char *ascii)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < KB_COUNT(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && *locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8") ? unicode : ascii;
    }
    return ascii;
}

kb_phrase time_text(double microseconds)
{
    const char *unit = microseconds < 1e3 ? "us" : microseconds < 1e6 ? "ms" : "s";
    double value = microseconds / (microseconds < 1e3 ? 1 : microseconds < 1e6 ? 1e3 : 1e6);
    return kb_say("%.*f %s", value < 10 ? 2 : value < 100, value, unit);
}
