#include "base/safe_text.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { TAB_WIDTH = 4 };

size_t kb_utf8_decode(const char *text, size_t size, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80)
        return 1;
    size_t length = *code >= 0xF8   ? 0
                    : *code >= 0xF0 ? 4
                    : *code >= 0xE0 ? 3
                    : *code >= 0xC0 ? 2
                                    : 0;
    if (length == 0 || length > size)
        return 0;
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
}

static bool is_within(uint32_t code, uint32_t first, uint32_t last)
{
    return code >= first && code <= last;
}

static bool is_invisible(uint32_t code)
{
    return is_within(code, 0x80, 0x9F) || code == 0x61C || is_within(code, 0x200B, 0x200F) ||
           is_within(code, 0x2028, 0x202E) || is_within(code, 0x2066, 0x2069) || code == 0xFEFF ||
           is_within(code, 0xFFFE, 0xFFFF); /* XML forbids these two */
}

static size_t columns_of(uint32_t code)
{
    if (is_within(code, 0x300, 0x36F)) /* combining accents */
        return 0;
    bool is_wide = is_within(code, 0x2E80, 0xA4CF) || is_within(code, 0xAC00, 0xD7A3) ||
                   is_within(code, 0xFF01, 0xFF60) || is_within(code, 0x1F300, 0x1FAFF);
    return is_wide ? 2 : 1;
}

size_t kb_display_width(const char *text, size_t size)
{
    size_t width = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code;
        size_t length = kb_utf8_decode(text + at, size - at, &code);
        width += length ? columns_of(code) : 1;
        at += length ? length : 1;
    }
    return width;
}

static char *escape(const char *text, size_t size, bool one_line)
{
    kb_text out = {0};
    size_t last_tab_stop = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code;
        size_t length = kb_utf8_decode(text + at, size - at, &code);
        bool is_layout = !one_line && (code == '\n' || code == '\t');
        if (length == 1 && code == '\t' && one_line) {
            size_t width =
                kb_display_width(kb_text_string(&out) + last_tab_stop, out.length - last_tab_stop);
            kb_text_printf(&out, "%*s", (int)(TAB_WIDTH - width % TAB_WIDTH), "");
            last_tab_stop = out.length;
        } else if (length == 1 && code == '\r' && (at + 1 == size || text[at + 1] == '\n')) {
            /* Half of a line ending. */
        } else if (length == 0 || ((code < ' ' || code == 0x7F) && !is_layout)) {
            kb_text_printf(&out, "\\x%02x", (unsigned char)text[at]);
        } else if (is_invisible(code)) {
            kb_text_printf(&out, "\\u%04x", code);
        } else {
            kb_text_append(&out, text + at, length);
        }
        at += length ? length : 1;
    }
    return kb_text_take(&out);
}

char *kb_safe_text(const char *text)
{
    return escape(text, strlen(text), false);
}

char *kb_safe_line(const char *text, size_t size)
{
    return escape(text, size, true);
}

char *kb_safe_markup(const char *text)
{
    char *safe = kb_safe_text(text);
    kb_text out = {0};
    for (const char *at = safe; *at; at++)
        if (strchr("<>&\"'", *at))
            kb_text_printf(&out, "&#%d;", *at);
        else
            kb_text_append(&out, at, 1);
    free(safe);
    return kb_text_take(&out);
}

void kb_safe_markup_write(FILE *file, const char *text)
{
    char *markup = kb_safe_markup(text);
    fputs(markup, file);
    free(markup);
}
