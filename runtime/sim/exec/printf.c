/* A kernel's printf, with OpenCL's vector formats. The format is the kernel's own text, so each
 * conversion is parsed here and rebuilt before the C library sees it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "sim/exec/target.h"

enum { MAX_TEXT = 4096, MAX_WIDTH = 1024 };
#define LETTERS "diouxXfFeEgGaAcsp"

typedef struct {
    sim_warp *warp;
    const sim_instruction *in;
    unsigned lane;
    const char *conversion;     /* the one being printed, in the format */
    const char *conversions[2]; /* those that took the last two values, the latest first */

    /* As on NVIDIA's GPUs, the values are packed by their own types and taken by the format's. */
    char block[UINT8_MAX * sizeof(uint64_t)];
    size_t taken; /* bytes */
    struct {
        sim_print_kind kind;
        size_t offset;
    } given[UINT8_MAX];
    size_t count, next;
} arguments;

typedef struct {
    char flags[8];
    int width, precision; /* the latter is -1 if absent */
    unsigned elements, bits;
    char letter;
} conversion;

static size_t size_of(sim_print_kind kind)
{
    return kind == SIM_PRINT_32 ? 4 : 8;
}

static size_t round_up(size_t offset, size_t size)
{
    return (offset + size - 1) / size * size;
}

static void pack(arguments *out)
{
    const uint32_t *pair = out->warp->launch->code->lists + out->in->list;
    size_t end = 0;
    bool is_packed = false;
    for (size_t i = 0; i < out->in->count; i++, pair += 2) {
        const sim_lanes *value = sim_register(out->warp, pair[1]);
        if (pair[0] == SIM_PRINT_PACKED) {
            size_t size = sizeof out->block;
            const char *bytes = sim_peek(out->warp, out->lane, value->u64[out->lane], &size);
            if (bytes)
                memcpy(out->block, bytes, size);
            is_packed = true;
            continue;
        }
        size_t size = size_of(pair[0]), offset = round_up(end, size);
        out->given[out->count].kind = pair[0];
        out->given[out->count++].offset = offset;
        end = offset + size;
        if (pair[0] == SIM_PRINT_FLOAT && !is_packed)
            memcpy(out->block + offset, &(double){value->f32[out->lane]}, size);
        else if (!is_packed)
            memcpy(out->block + offset, (const char *)value + out->lane * size, size);
    }
}

/* The low half of a 64-bit integer prints as the program meant, until it moves the next value. */
static void check_argument(const arguments *from, size_t offset, sim_print_kind wanted)
{
    static const char *const names[] = {[SIM_PRINT_32] = "a 32-bit integer",
                                        [SIM_PRINT_64] = "a 64-bit integer",
                                        [SIM_PRINT_FLOAT] = "a floating-point number",
                                        [SIM_PRINT_DOUBLE] = "a floating-point number"};
    size_t index = from->next;
    const char *given = "nothing";
    if (index < from->count) {
        sim_print_kind kind = from->given[index].kind;
        bool fits = kind == wanted || (kind == SIM_PRINT_FLOAT && wanted == SIM_PRINT_DOUBLE) ||
                    (kind == SIM_PRINT_64 && wanted == SIM_PRINT_32);
        if (fits && from->given[index].offset == offset)
            return;
        index -= fits && index > 0; /* then the one before it was too wide */
        given = names[from->given[index].kind];
    }
    sim_fault *fault =
        sim_break_rule(from->warp, KB_CAUSE_FORMAT_MISMATCH, from->in, 1U << from->lane);
    if (!fault)
        return;
    const char *text = from->conversions[from->next - index];
    fault->as.rule.index = (int64_t)index + 1;
    snprintf(fault->as.rule.subject, SIM_NAME_SIZE, "%.*s", (int)strcspn(text, LETTERS) + 1, text);
    snprintf(fault->as.rule.other, SIM_NAME_SIZE, "%s", given);
}

/* A missing argument is 0; a float comes as a double's bits. */
static uint64_t next_argument(arguments *from, sim_print_kind wanted)
{
    size_t size = size_of(wanted), offset = round_up(from->taken, size);
    uint64_t value = 0;
    from->conversions[1] = from->conversions[0];
    from->conversions[0] = from->conversion;
    if (from->warp->launch->is_checked)
        check_argument(from, offset, wanted);
    if (offset + size <= sizeof from->block)
        memcpy(&value, from->block + offset, size);
    from->taken = offset + size;
    from->next++;
    return value;
}

static int parse_number(const char **text, arguments *from)
{
    long number = 0;
    if (**text == '*') {
        ++*text;
        number = (int32_t)next_argument(from, SIM_PRINT_32);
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
    bool is_wide = c->letter == 's' || c->letter == 'p' || c->bits == 64;
    uint64_t value = next_argument(from, is_real   ? SIM_PRINT_DOUBLE
                                         : is_wide ? SIM_PRINT_64
                                                   : SIM_PRINT_32);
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
    pack(from);
    copy_string(from, sim_register(from->warp, from->in->a)->u64[from->lane], format);
    for (const char *next = format; *next;) {
        const char *start = next;
        conversion c;
        if (*next != '%') {
            next += strcspn(next, "%");
            kb_text_append(out, start, (size_t)(next - start));
            continue;
        }
        from->conversion = start;
        next = parse_conversion(next + 1, from, &c);
        if (c.letter == '\0' || !strchr(LETTERS, c.letter)) {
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
    if (launch->options->thread_in_group)
        return warp->group->index == launch->options->thread[0] &&
               warp->index * SIM_LANES + lane == launch->options->thread[1];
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
