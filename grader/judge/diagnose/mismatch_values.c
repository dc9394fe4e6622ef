/* Lays out a case's inputs, with what an output holds and should hold, around a wrong element. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/diagnose/mismatch.h"

enum { WIDTH = 74, MOST_ROWS = 4, MOST_COLS = 12, FEWEST_COLS = 3, GAP = 2 };
enum { MOST_LINES = SPEC_MAX_ARRAYS * MOST_ROWS + 2 };

typedef struct {
    kb_phrase label;
    size_t count;
    kb_phrase cells[MOST_COLS];
} line;

typedef struct {
    size_t cols; /* at most */
    size_t count;
    line lines[MOST_LINES];
} table;

/* Where a window starts, if it is to show `anchor` near its middle. */
static size_t window_start(size_t anchor, size_t window, size_t length)
{
    return length <= window ? 0 : KB_MIN(anchor - KB_MIN(anchor, window / 2), length - window);
}

static size_t row_length(const spec_array_desc *desc)
{
    return desc->cols ? desc->cols : desc->count;
}

static kb_phrase cell(kb_element type, double value)
{
    return kb_say("%.*g", type == KB_F32 || type == KB_F64 ? 6 : 16, value);
}

/* Adds a line for the part of a row around `anchor`, and gives the index of its first element. */
static size_t add_line(table *t, const spec_array_desc *desc, size_t anchor, const char *suffix)
{
    size_t length = row_length(desc), row = anchor / length;
    size_t first = window_start(anchor % length, t->cols, length);
    line *added = &t->lines[t->count++];
    added->count = KB_MIN(t->cols, length);
    kb_phrase span = added->count > 1 ? kb_say("%zu..%zu", first, first + added->count - 1)
                                      : kb_say("%zu", first);
    added->label = desc->cols ? kb_say("%s[%zu][%s]%s", desc->name, row, span.text, suffix)
                              : kb_say("%s[%s]%s", desc->name, span.text, suffix);
    return row * length + first;
}

static void add_input(table *t, const spec_array *input, size_t anchor)
{
    const spec_array_desc *desc = &input->desc;
    size_t length = row_length(desc), rows = desc->count / length;
    size_t top = window_start(anchor / length, MOST_ROWS, rows);
    for (size_t row = top; row < KB_MIN(rows, top + MOST_ROWS); row++) {
        size_t first = add_line(t, desc, row * length + anchor % length,
                                desc->role == SPEC_INOUT ? " was" : "");
        line *added = &t->lines[t->count - 1];
        for (size_t i = 0; i < added->count; i++)
            added->cells[i] = cell(desc->type, spec_at(input, first + i));
    }
}

static void add_output(table *t, const mismatch *m, size_t index)
{
    const spec_array *output = &m->array->array;
    kb_element type = output->desc.type;
    size_t first = add_line(t, &output->desc, index, " is");
    line *got = &t->lines[t->count - 1], *wanted = &t->lines[t->count++];
    wanted->label = kb_say("  and should be");
    wanted->count = got->count;
    for (size_t i = 0; i < got->count; i++) {
        spec_value expected = case_array_expected(m->array, first + i);
        bool is_garbage =
            m->states[first + i] == KB_CELL_UNWRITTEN && output->fill.kind == KB_FILL_POISON;
        got->cells[i] =
            is_garbage ? kb_say("?") : cell(type, kb_element_load(type, m->array->got, first + i));
        wanted->cells[i] = expected.is_free ? kb_say("any") : cell(type, expected.value);
    }
}

static void fill(table *t, const mismatch *m, size_t index, const element_trace *trace,
                 mismatch_values where)
{
    t->count = 0;
    for (size_t i = 0; i < trace->owner->array_count; i++) {
        const case_array *input = &trace->owner->arrays[i];
        size_t count = input->array.desc.count;
        bool is_plain_bytes = input->explicit && !input->array.values;
        if (input->array.desc.role == SPEC_OUTPUT || count == 0 || is_plain_bytes)
            continue;
        size_t anchor = count == m->rows * m->cols ? index : 0;
        if (trace->reads[i].happened)
            anchor = where == VALUES_AT_LAST_READ ? trace->reads[i].last : trace->reads[i].first;
        add_input(t, &input->array, KB_MIN(anchor, count - 1));
    }
    add_output(t, m, index);
}

static void measure(const table *t, int *label_width, int *cell_width)
{
    *label_width = *cell_width = 0;
    for (const line *l = t->lines; l < t->lines + t->count; l++) {
        *label_width = KB_MAX(*label_width, (int)strlen(l->label.text));
        for (size_t i = 0; i < l->count; i++)
            *cell_width = KB_MAX(*cell_width, GAP + (int)strlen(l->cells[i].text));
    }
}

char *mismatch_show_values(const mismatch *m, size_t index, mismatch_values where)
{
    element_trace trace = mismatch_trace(m->array, index);
    table *t = kb_alloc(1, sizeof *t);
    int label_width = 0, cell_width = 0;
    for (t->cols = MOST_COLS; t->cols >= FEWEST_COLS; t->cols--) {
        fill(t, m, index, &trace, where);
        measure(t, &label_width, &cell_width);
        if (label_width + (int)t->cols * cell_width <= WIDTH)
            break;
    }
    kb_text text = {0};
    for (const line *l = t->lines; l < t->lines + t->count; l++) {
        kb_text_printf(&text, "%-*s", label_width, l->label.text);
        for (size_t i = 0; i < l->count; i++)
            kb_text_printf(&text, "%*s", cell_width, l->cells[i].text);
        kb_text_printf(&text, "\n");
    }
    free(t);
    free(trace.terms);
    return kb_text_take(&text);
}
