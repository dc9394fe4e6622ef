#include <string.h>

#include "base/base.h"
#include "intake/intake.h"

enum { FULL_WIDTH_FIRST = 0xFF01, FULL_WIDTH_LAST = 0xFF5E };

static const struct {
    uint32_t first, last;
    const char *name, *instead;
} KNOWN[] = {
    {0x2018, 0x201B, "a smart quote", "'"},
    {0x201C, 0x201F, "a smart quote", "\""},
    {0xAB, 0xAB, "an angle quote", "<< or \""},
    {0xBB, 0xBB, "an angle quote", ">> or \""},
    {0xB4, 0xB4, "an accent", "'"},
    {0x2032, 0x2032, "a prime", "'"},
    {0x2033, 0x2033, "a double prime", "\""},
    {0x2010, 0x2012, "a typeset hyphen", "-"},
    {0x2013, 0x2013, "an en dash", "- or --"},
    {0x2014, 0x2015, "an em dash", "- or --"},
    {0x2212, 0x2212, "a typeset minus sign", "-"},
    {0xD7, 0xD7, "a multiplication sign", "*"},
    {0x2217, 0x2217, "a typeset asterisk", "*"},
    {0xF7, 0xF7, "a division sign", "/"},
    {0x2215, 0x2215, "a division slash", "/"},
    {0x2260, 0x2260, "a not-equal sign", "!="},
    {0x2264, 0x2264, "a less-or-equal sign", "<="},
    {0x2265, 0x2265, "a greater-or-equal sign", ">="},
    {0x2192, 0x2192, "an arrow", "->"},
    {0x2026, 0x2026, "an ellipsis", "..."},
    {0x2C6, 0x2C6, "a circumflex accent", "^"},
    {0x2DC, 0x2DC, "a small tilde", "~"},
    {0x37E, 0x37E, "a Greek question mark", ";"},
    {0xFB00, 0xFB00, "a ligature", "ff"},
    {0xFB01, 0xFB01, "a ligature", "fi"},
    {0xFB02, 0xFB02, "a ligature", "fl"},
    {0xFB03, 0xFB03, "a ligature", "ffi"},
    {0xFB04, 0xFB04, "a ligature", "ffl"},
    {FULL_WIDTH_FIRST, FULL_WIDTH_LAST, "a full-width character", NULL},
};

static bool describe(const char *character, lookalike *out)
{
    uint32_t code;
    size_t length = kb_utf8_decode(character, strnlen(character, 4), &code);
    for (size_t i = 0; length > 1 && i < KB_COUNT(KNOWN); i++) {
        if (code < KNOWN[i].first || code > KNOWN[i].last)
            continue;
        out->what = kb_say("%s %.*s (U+%04X)", KNOWN[i].name, (int)length, character, code);
        out->instead = KNOWN[i].instead ? kb_say("%s", KNOWN[i].instead)
                                        : kb_say("%c", (int)(code - FULL_WIDTH_FIRST) + '!');
        return true;
    }
    return false;
}

/* To the closer or the end of the line, whichever comes first; a backslash hides either. */
static const char *skip_to(const char *at, char closer)
{
    for (; *at && *at != closer && *at != '\n'; at++)
        at += at[0] == '\\' && at[1];
    return at;
}

/* The end of the comment or literal that starts here; `at` if none does. */
static const char *skip_prose(const char *at)
{
    if (kb_starts_with(at, "/*")) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (kb_starts_with(at, "//"))
        return skip_to(at, '\n');
    if (*at != '"' && *at != '\'')
        return at;
    const char *end = skip_to(at + 1, *at);
    /* One that is never closed may end in a smart quote. */
    return *end == *at ? end + 1 : at;
}

bool lookalike_on_line(const char *source, unsigned line, lookalike *out)
{
    const char *start = source;
    for (; line > 1 && start; line--) {
        start = strchr(start, '\n');
        start = start ? start + 1 : NULL;
    }
    if (line != 1 || !start)
        return false;
    const char *end = strchrnul(start, '\n'), *unclosed_until = source;
    for (const char *at = source; at < end;) {
        bool is_quote = *at == '"' || *at == '\'';
        const char *next = is_quote && at < unclosed_until ? at : skip_prose(at);
        if (is_quote && next == at && at >= unclosed_until)
            unclosed_until = skip_to(at, '\n');
        if (next == at && at >= start && describe(at, out)) {
            out->column = (unsigned)(at - start) + 1;
            return true;
        }
        at = next == at ? at + 1 : next;
    }
    return false;
}
