/* A kernel's printf, with OpenCL's vector formats. The format is the kernel's own text, so each
 * conversion is parsed here and rebuilt before the C library sees it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/exec/target.h"

enum { MAX_TEXT = 4096, MAX_WIDTH = 1024 };

typedef struct {
    sim_warp *warp;
    const sim_instruction *in;
    unsigned lane;
    size_t next;   /* argument */
    size_t packed; /* bytes taken from CUDA's block of arguments */
} arguments;

typedef struct {
    char flags[8];
    int width, precision; /* the latter is -1 if absent */
    unsigned elements, bits;
    char letter;
} conversion;

static uint64_t next_packed(arguments *from, uint64_t block, size_t size)
{
    sim_warp *warp = from->warp;
    size_t start = (from->packed + size - 1) / size * size, available = size;
    const char *bytes = sim_peek(warp, from->lane, block + start, &available);
    uint64_t value = 0;
    if (bytes)
        memcpy(&value, bytes, available);
    from->packed = start + size;
    return value;
}

/* A missing argument is 0; a float comes as a double's bits. */
static uint64_t next_argument(arguments *from, size_t size)
{
    if (from->next >= from->in->count)
        return 0;
    const uint32_t *pair = from->warp->launch->code->lists + from->in->list + 2 * from->next;
    const sim_lanes *value = sim_register(from->warp, pair[1]);
    if (pair[0] == SIM_PRINT_PACKED)
        return next_packed(from, value->u64[from->lane], size);

    from->next++;
    if (pair[0] != SIM_PRINT_FLOAT)
        return pair[0] == SIM_PRINT_32 ? value->u32[from->lane] : value->u64[from->lane];
    double widened = value->f32[from->lane];
    uint64_t bits = 0;
    memcpy(&bits, &widened, sizeof bits);
    return bits;
}

static int parse_number(const char **text, arguments *from)
{
    long number = 0;
    if (**text == '*') {
        ++*text;
        number = (int32_t)next_argument(from, 4);
    }
    for (; isdigit((unsigned char)**text); ++*text)
        number = KB_MIN(number * 10 + (**text - '0'), MAX_WIDTH);
    return (int)KB_MAX(KB_MIN(number, MAX_WIDTH), -MAX_WIDTH);
}

static const char *parse_conversion(const char *text, arguments *from, conversion *out)
{
    size_t flags = strspn(text, "-+ #0");
    *out = (conversion){.precision = -1, .elements = 1, .bits = 32};
    memcpy(out->flags, text, KB_MIN(flags, sizeof out->flags - 1));
    text += flags;
    out->width = parse_number(&text, from);
    if (*text == '.') {
        text++;
        out->precision = parse_number(&text, from);
    }
    if (*text == 'v') {
        text++;
        out->elements = (unsigned)parse_number(&text, from) % (SIM_MAX_ELEMENTS + 1);
    }
    size_t length = strspn(text, "hlzjtL");
    if (length > 0 && text[0] != 'h')
        out->bits = 64;
    else if (length > 0 && text[length - 1] == 'h')
        out->bits = length == 1 ? 16 : 8;
    out->letter = text[length];
    return text + length + (out->letter != '\0');
}

static void copy_string(const arguments *from, uint64_t pointer, char out[MAX_TEXT])
{
    size_t size = MAX_TEXT - 1;
    const char *text = sim_peek(from->warp, from->lane, pointer, &size);
    snprintf(out, MAX_TEXT, "%.*s", text ? (int)size : MAX_TEXT - 1, text ? text : "(null)");
}

static void print_value(kb_text *out, const conversion *c, arguments *from)
{
    bool is_integer = strchr("diouxX", c->letter), is_real = strchr("fFeEgGaA", c->letter);
    bool is_wide = is_real || c->letter == 's' || c->letter == 'p' || c->bits == 64;
    uint64_t value = next_argument(from, is_wide ? 8 : 4);
    unsigned unused = 64 - c->bits;
    char format[32], text[MAX_TEXT];
    double real = 0;

    snprintf(format, sizeof format, "%%%s*.*%s%c", c->flags, is_integer ? "ll" : "",
             is_integer || is_real ? c->letter : 's');
    memcpy(&real, &value, sizeof real);
    if (c->letter == 'd' || c->letter == 'i') {
        kb_text_printf(out, format, c->width, c->precision, (long long)(value << unused) >> unused);
    } else if (is_integer) {
        kb_text_printf(out, format, c->width, c->precision,
                       (unsigned long long)(value << unused >> unused));
    } else if (is_real) {
        kb_text_printf(out, format, c->width, c->precision, real);
    } else {
        if (c->letter == 's')
            copy_string(from, value, text);
        else if (c->letter == 'c')
            snprintf(text, sizeof text, "%c", (char)value);
        else
            snprintf(text, sizeof text, "0x%llx", (unsigned long long)value);
        kb_text_printf(out, format, c->width, c->precision, text);
    }
}

static void print_lane(arguments *from, kb_text *out)
{
    char format[MAX_TEXT];
    copy_string(from, sim_register(from->warp, from->in->a)->u64[from->lane], format);
    for (const char *next = format; *next;) {
        const char *start = next;
        conversion c;
        if (*next != '%') {
            next += strcspn(next, "%");
            kb_text_append(out, start, (size_t)(next - start));
            continue;
        }
        next = parse_conversion(next + 1, from, &c);
        if (c.letter == '\0' || !strchr("diouxXfFeEgGaAcsp", c.letter)) {
            kb_text_append(out, start, c.letter == '%' ? 1 : (size_t)(next - start));
            continue;
        }
        for (unsigned i = 0; i < c.elements; i++) {
            kb_text_append(out, ",", i > 0);
            print_value(out, &c, from);
        }
    }
}

static bool may_speak(const sim_warp *warp, unsigned lane)
{
    const sim_launch *launch = warp->launch;
    for (int d = 0; launch->options->one_thread && d < 3; d++)
        if (warp->group->id[d] * launch->plan->threads[d] + warp->thread_id[d][lane] !=
            launch->options->thread[d])
            return false;
    return true;
}

void sim_printf(sim_warp *warp, const sim_instruction *in, uint32_t mask)
{
    sim_launch *launch = warp->launch;
    SIM_EACH_LANE (lane, launch->is_trial ? 0 : mask) {
        size_t before = launch->output.length;
        if (!may_speak(warp, lane))
            continue;
        print_lane(&(arguments){.warp = warp, .in = in, .lane = lane}, &launch->output);
        launch->instructions++;
        launch->private_changes++;
        if (launch->output.length > launch->output_limit) {
            launch->output.length = before;
            sim_raise_in_lanes(warp, KB_FINDING_OUTPUT_LIMIT, in, 1U << lane);
            return;
        }
    }
}
