/* Units, and the binary that holds them. It is a list of strings, each ending in a NUL:
 *
 *   the format, a digit for the binary's type,
 *   for each unit: "unit", its source, its options,
 *       for each of its headers: "header", its name, its path, its text,
 *   "end" */
#include <stdlib.h>
#include <string.h>

#include "compat/opencl/programs.h"

static const char format[] = "kernelbook OpenCL program, format 1";

icd_unit *icd_add_unit(icd_units *units, const char *source, const char *options)
{
    icd_unit *unit = KB_PUSH(units->items, units->count);
    unit->source = kb_strdup(source);
    unit->options = kb_strdup(options ? options : "");
    return unit;
}

const icd_header *icd_add_header(icd_unit *unit, const char *name, const char *path,
                                 const char *text)
{
    icd_header *header = KB_PUSH(unit->headers, unit->header_count);
    *header = (icd_header){kb_strdup(name), kb_strdup(path), kb_strdup(text)};
    return header;
}

void icd_copy_units(icd_units *to, const icd_units *from)
{
    for (size_t i = 0; i < from->count; i++) {
        const icd_unit *unit = &from->items[i];
        icd_unit *copy = icd_add_unit(to, unit->source, unit->options);
        for (size_t k = 0; k < unit->header_count; k++)
            icd_add_header(copy, unit->headers[k].name, unit->headers[k].path,
                           unit->headers[k].text);
    }
}

void icd_free_units(icd_units *units)
{
    for (size_t i = 0; i < units->count; i++) {
        icd_unit *unit = &units->items[i];
        for (size_t k = 0; k < unit->header_count; k++) {
            free(unit->headers[k].name);
            free(unit->headers[k].path);
            free(unit->headers[k].text);
        }
        free(unit->headers);
        free(unit->source);
        free(unit->options);
    }
    free(units->items);
    *units = (icd_units){0};
}

static void put(kb_text *out, const char *string)
{
    kb_text_append(out, string, strlen(string) + 1);
}

void icd_write_binary(const icd_units *units, cl_uint type, kb_text *out)
{
    put(out, format);
    put(out, kb_say("%u", type).text);
    for (size_t i = 0; i < units->count; i++) {
        const icd_unit *unit = &units->items[i];
        put(out, "unit");
        put(out, unit->source);
        put(out, unit->options);
        for (size_t k = 0; k < unit->header_count; k++) {
            put(out, "header");
            put(out, unit->headers[k].name);
            put(out, unit->headers[k].path);
            put(out, unit->headers[k].text);
        }
    }
    put(out, "end");
}

typedef struct {
    const char *next, *end;
} reader;

/* "" for ever, once there is no whole string left. */
static const char *take(reader *in)
{
    const char *string = in->next;
    const char *nul = memchr(string, '\0', (size_t)(in->end - string));
    in->next = nul ? nul + 1 : in->end;
    return nul ? string : "";
}

bool icd_read_binary(const char *bytes, size_t size, icd_units *units, cl_uint *type)
{
    reader in = {bytes, bytes + size};
    if (strcmp(take(&in), format) != 0)
        return false;
    const char *digit = take(&in);
    if (strlen(digit) != 1 || !strchr("124", digit[0]))
        return false;
    *type = (cl_uint)(digit[0] - '0');
    for (icd_unit *unit = NULL;;) {
        const char *tag = take(&in), *first = take(&in), *second = take(&in);
        if (strcmp(tag, "unit") == 0)
            unit = icd_add_unit(units, first, second);
        else if (strcmp(tag, "header") == 0 && unit)
            icd_add_header(unit, first, second, take(&in));
        else
            return strcmp(tag, "end") == 0 && unit;
    }
}
