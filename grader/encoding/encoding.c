#include "encoding/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <unicode/ucsdet.h>

#include "base/base.h"

#define REPLACEMENT "\xEF\xBF\xBD"

#ifdef WITHOUT_ICU_DATA
__attribute__((visibility("hidden"))) const char U_ICUDATA_ENTRY_POINT[64] = "";
#endif

static const struct {
    const char *name;
    size_t unit; /* bytes */
    const char *mark;
    size_t mark_size;
} ENCODINGS[] = {
    [ENCODING_UTF8] = {"UTF-8", 1, "\xEF\xBB\xBF", 3},
    [ENCODING_UTF16LE] = {"UTF-16LE", 2, "\xFF\xFE", 2},
    [ENCODING_UTF16BE] = {"UTF-16BE", 2, "\xFE\xFF", 2},
    [ENCODING_UTF32LE] = {"UTF-32LE", 4, "\xFF\xFE\0\0", 4},
    [ENCODING_UTF32BE] = {"UTF-32BE", 4, "\0\0\xFE\xFF", 4},
    [ENCODING_WINDOWS_1252] = {"Windows-1252", 1, "", 0},
    [ENCODING_CP437] = {"CP437", 1, "", 0},
};

const char *encoding_name(text_encoding encoding)
{
    return ENCODINGS[encoding].name;
}

static size_t valid_prefix(const char *bytes, size_t size)
{
    size_t at = 0;
    uint32_t code;
    for (size_t length; at < size && (length = kb_utf8_decode(bytes + at, size - at, &code));)
        at += length;
    return at;
}

bool is_utf8(const char *bytes, size_t size)
{
    return valid_prefix(bytes, size) == size;
}

/* The encoding that ICU finds likeliest. It rates any bytes 10 as UTF-16, and ASCII 15 as UTF-8.
 * Its guesses among code pages are passed over: a few accents in code are too little to go on. */
static text_encoding likeliest_encoding(const char *bytes, size_t size)
{
    enum { SAMPLE_SIZE = 256, NO_EVIDENCE = 15 };
    UErrorCode error = U_ZERO_ERROR;
    int32_t count = 0;
    UCharsetDetector *detector = ucsdet_open(&error);
    ucsdet_setText(detector, bytes, (int32_t)KB_MIN(size, SAMPLE_SIZE), &error);
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &error);
    text_encoding found = ENCODING_UTF8;
    while (matches && count-- > 0)
        for (text_encoding known = ENCODING_UTF8; known <= ENCODING_UTF32BE; known++)
            if (ucsdet_getConfidence(matches[count], &error) > NO_EVIDENCE &&
                strcmp(ucsdet_getName(matches[count], &error), ENCODINGS[known].name) == 0)
                found = known;
    ucsdet_close(detector);
    return found;
}

text_form encoding_detect(const char *bytes, size_t size)
{
    text_encoding found = likeliest_encoding(bytes, size);
    size_t mark = ENCODINGS[found].mark_size;
    bool has_mark = size >= mark && memcmp(bytes, ENCODINGS[found].mark, mark) == 0;
    if (found == ENCODING_UTF8 && !has_mark && !is_utf8(bytes, size))
        found = ENCODING_WINDOWS_1252;
    return (text_form){found, has_mark};
}

static bool is_open(iconv_t converter)
{
    return converter != (iconv_t)-1;
}

/* Converts until something cannot be, and gives the number of bytes that it took. */
static size_t convert_prefix(iconv_t converter, const char *bytes, size_t size, kb_text *out)
{
    char *rest = (char *)bytes;
    for (bool is_full = is_open(converter); is_full;) {
        char chunk[4096], *end = chunk;
        size_t left = sizeof chunk;
        is_full = iconv(converter, &rest, &size, &end, &left) == (size_t)-1 && errno == E2BIG;
        kb_text_append(out, chunk, (size_t)(end - chunk));
    }
    return (size_t)(rest - bytes);
}

static void decode_units(iconv_t converter, size_t unit, const char *bytes, size_t size,
                         kb_text *out)
{
    for (size_t at = 0; at < size; at += unit) {
        at += convert_prefix(converter, bytes + at, size - at, out);
        if (at < size)
            kb_text_printf(out, REPLACEMENT);
    }
}

static void decode_among_utf8(iconv_t converter, const char *bytes, size_t size, kb_text *out)
{
    for (size_t at = 0; at < size; at++) {
        size_t valid = valid_prefix(bytes + at, size - at);
        kb_text_append(out, bytes + at, valid);
        at += valid;
        if (at < size)
            decode_units(converter, 1, bytes + at, 1, out);
    }
}

void encoding_to_utf8(text_form form, const char *bytes, size_t size, kb_text *out)
{
    size_t mark = form.has_mark ? ENCODINGS[form.encoding].mark_size : 0;
    size_t unit = ENCODINGS[form.encoding].unit;
    bytes += mark;
    size -= mark;
    if (unit == 1 && is_utf8(bytes, size)) {
        kb_text_append(out, bytes, size);
        return;
    }
    text_encoding from = form.encoding == ENCODING_UTF8 ? ENCODING_WINDOWS_1252 : form.encoding;
    iconv_t converter = iconv_open("UTF-8", encoding_name(from));
    if (unit == 1)
        decode_among_utf8(converter, bytes, size, out);
    else
        decode_units(converter, unit, bytes, size, out);
    if (is_open(converter))
        iconv_close(converter);
}

void encoding_from_utf8(text_form form, const char *text, size_t size, kb_text *out)
{
    if (form.has_mark)
        kb_text_append(out, ENCODINGS[form.encoding].mark, ENCODINGS[form.encoding].mark_size);
    iconv_t converter = iconv_open(encoding_name(form.encoding), "UTF-8");
    if (!is_open(converter)) {
        kb_text_append(out, text, size);
        return;
    }
    for (size_t at = 0; (at += convert_prefix(converter, text + at, size - at, out)) < size;) {
        uint32_t code;
        size_t length = kb_utf8_decode(text + at, size - at, &code);
        convert_prefix(converter, "?", 1, out);
        at += KB_MAX(length, 1);
    }
    iconv_close(converter);
}

kb_status text_file_read(const char *path, size_t limit, kb_text *out)
{
    static const char *const plainer[][2] = {
        {"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\xC2\xA0", " "}, {"\x1A", ""}};
    kb_text raw = {0}, text = {0};
    kb_status status = kb_read_file(path, limit, &raw);
    if (status == KB_OK && raw.length > 0)
        encoding_to_utf8(encoding_detect(raw.data, raw.length), raw.data, raw.length, &text);
    for (size_t at = 0; at < text.length;) {
        size_t i = 0;
        while (i < KB_COUNT(plainer) && !kb_starts_with(text.data + at, plainer[i][0]))
            i++;
        bool is_kept = i == KB_COUNT(plainer);
        kb_text_append(out, is_kept ? text.data + at : plainer[i][1],
                       is_kept ? 1 : strlen(plainer[i][1]));
        at += is_kept ? 1 : strlen(plainer[i][0]);
    }
    kb_text_free(&text);
    kb_text_free(&raw);
    return status;
}
