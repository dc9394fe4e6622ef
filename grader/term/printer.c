/* Writes styled, wrapped text. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "term/term.h"

enum { USUAL_WIDTH = 80, NARROWEST = 40, WIDEST = 100 };

static const char *const style_codes[] = {
    [STYLE_BOLD] = "1",   [STYLE_DIM] = "2",     [STYLE_GOOD] = "1;32",
    [STYLE_BAD] = "1;31", [STYLE_WARN] = "1;33", [STYLE_GUIDE] = "1;36",
};

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && value[0];
}

printer printer_for(FILE *file)
{
    printer out = {.file = file};
    if (isatty(fileno(file))) {
        struct winsize size = {0};
        ioctl(fileno(file), TIOCGWINSZ, &size);
        out.width = size.ws_col ? KB_MAX(NARROWEST, KB_MIN(size.ws_col - 1, WIDEST)) : USUAL_WIDTH;
        const char *terminal = getenv("TERM");
        out.colour = terminal && strcmp(terminal, "dumb") != 0;
    }
    const char *force = getenv("CLICOLOR_FORCE");
    out.colour |= force && force[0] && strcmp(force, "0") != 0;
    out.colour &= !is_set("NO_COLOR");
    return out;
}

static void put_safe(printer *out, text_style style, const char *text, size_t size)
{
    bool styled = out->colour && style != STYLE_PLAIN && size > 0;
    if (styled)
        fprintf(out->file, "\033[%sm", style_codes[style]);
    fwrite(text, 1, size, out->file);
    if (styled)
        fputs("\033[0m", out->file);
    out->column += kb_display_width(text, size);
}

void printer_write(printer *out, text_style style, const char *format, ...)
{
    char *text;
    text = KB_FORMAT_ARGUMENTS(format);
    char *safe = kb_safe_line(text, strlen(text));
    put_safe(out, style, safe, strlen(safe));
    free(safe);
    free(text);
}

/* How many bytes of whole words fit in the rest of the line. */
static size_t fitting_words(const printer *out, const char *text, bool at_least_one)
{
    if (out->width == 0)
        return strlen(text);
    size_t fits = 0;
    while (text[fits]) {
        size_t next = fits + strspn(text + fits, " ");
        next += strcspn(text + next, " ");
        if (out->column + kb_display_width(text, next) > out->width && (fits > 0 || !at_least_one))
            break;
        fits = next;
    }
    return fits;
}

static void wrap_line(printer *out, text_style style, size_t indent, const char *text)
{
    while (*text) {
        printer_move_to(out, indent);
        size_t size = fitting_words(out, text, out->column <= indent);
        put_safe(out, style, text, size);
        text += size + strspn(text + size, " ");
        if (*text)
            printer_newline(out);
    }
}

void printer_prose(printer *out, text_style style, size_t indent, const char *text)
{
    while (*text) {
        size_t size = strcspn(text, "\n");
        char *safe = kb_safe_line(text, size);
        wrap_line(out, style, indent, safe);
        free(safe);
        text += size + (text[size] == '\n');
        if (*text)
            printer_newline(out);
    }
}

void printer_line(printer *out, text_style style, const char *format, ...)
{
    char *text;
    text = KB_FORMAT_ARGUMENTS(format);
    printer_prose(out, style, 0, text);
    printer_newline(out);
    free(text);
}

void printer_move_to(printer *out, size_t column)
{
    for (; out->column < column; out->column++)
        fputc(' ', out->file);
}

void printer_newline(printer *out)
{
    fputc('\n', out->file);
    out->column = 0;
}

printer *memory_printer_begin(memory_printer *memory, bool colour, size_t width)
{
    memory->out = (printer){open_memstream(&memory->text, &memory->size), colour, width};
    if (!memory->out.file)
        abort();
    return &memory->out;
}

char *memory_printer_end(memory_printer *memory)
{
    fclose(memory->out.file);
    return memory->text;
}
