#include "setup/standins/csv.h"

#include <string.h>

#include "base/base.h"

int csv_init(struct csv_parser *p, unsigned char options)
{
    *p = (struct csv_parser){.options = options, .delimiter = ','};
    return 0;
}

int csv_set_opts(struct csv_parser *p, unsigned char options)
{
    p->options = options;
    return 0;
}

void csv_set_delim(struct csv_parser *p, unsigned char delimiter)
{
    p->delimiter = delimiter;
}

void csv_set_blk_size(struct csv_parser *p, size_t size)
{
    (void)p;
    (void)size;
}

static void end_cell(struct csv_parser *p, csv_on_cell *on_cell, void *context)
{
    on_cell((char *)kb_text_string(&p->cell), p->cell.length - p->tail, context);
    p->cell.length = p->tail = 0;
    p->in_cell = p->is_quoted = p->may_be_closed = false;
    p->in_row = true;
}

static void add_byte(struct csv_parser *p, char byte)
{
    bool is_space = byte == ' ' || byte == '\t';
    if (!p->in_cell && (is_space || byte == '"')) {
        p->in_cell = p->is_quoted = !is_space;
        return;
    }
    p->in_cell = true;
    bool is_quote = p->is_quoted && byte == '"';
    bool is_doubled = is_quote && p->may_be_closed && p->tail == 1;
    if (!is_doubled)
        kb_text_append(&p->cell, &byte, 1);
    if (is_space) {
        p->tail += !p->is_quoted || p->may_be_closed;
    } else {
        p->may_be_closed = is_quote && !is_doubled;
        p->tail = p->may_be_closed;
    }
}

size_t csv_parse(struct csv_parser *p, const void *bytes, size_t size, csv_on_cell *on_cell,
                 csv_on_row *on_row, void *context)
{
    for (const unsigned char *at = bytes, *end = at + size; at < end; at++) {
        bool ends_row = *at == '\n' || *at == '\r';
        if ((p->is_quoted && !p->may_be_closed) || (!ends_row && *at != p->delimiter)) {
            add_byte(p, (char)*at);
            continue;
        }
        if (!ends_row || p->in_row || p->in_cell)
            end_cell(p, on_cell, context);
        if (ends_row && (p->in_row || p->options & CSV_REPALL_NL))
            on_row(*at, context);
        p->in_row = !ends_row;
    }
    return size;
}

int csv_fini(struct csv_parser *p, csv_on_cell *on_cell, csv_on_row *on_row, void *context)
{
    if (p->is_quoted && !p->may_be_closed && p->options & CSV_STRICT_FINI)
        return -1;
    if (p->in_row || p->in_cell) {
        end_cell(p, on_cell, context);
        on_row(-1, context);
    }
    p->in_row = false;
    return 0;
}

void csv_free(struct csv_parser *p)
{
    kb_text_free(&p->cell);
}

size_t csv_write(void *out, size_t room, const void *bytes, size_t size)
{
    kb_text quoted = {0};
    kb_text_append(&quoted, "\"", 1);
    for (const char *at = bytes, *end = at + size; at < end; at++)
        kb_text_append(&quoted, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    kb_text_append(&quoted, "\"", 1);
    size_t whole = quoted.length;
    if (out)
        memcpy(out, quoted.data, KB_MIN(room, whole));
    kb_text_free(&quoted);
    return whole;
}
