#include "judge/diagnose/mismatch.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"

enum { MAP_WIDTH = 64, MAP_HEIGHT = 16, VECTOR_MAP_LINES = 8 };

/* Whether a wrong element still holds what it started as. */
static bool is_untouched(const case_array *array, size_t index, const void *got)
{
    const spec_array *about = &array->array;
    if (about->fill.kind != KB_FILL_POISON)
        return kb_element_load(about->desc.type, got, 0) == spec_at(about, index);
    size_t size = kb_element_size(about->desc.type);
    unsigned char poison[8];
    kb_fill_bytes(&about->fill, index * size, size, poison);
    return memcmp(poison, got, size) == 0;
}

char *mismatch_describe_element(case_array *array, size_t index, const void *got)
{
    const spec_array_desc *desc = &array->array.desc;
    spec_value expected = case_array_expected(array, index);
    char *name = element_name(desc, index);
    char *wanted = value_describe(desc->type, &expected);
    bool untouched = is_untouched(array, index, got);
    char *sentence =
        untouched && array->array.fill.kind == KB_FILL_POISON
            ? kb_format("%s was never written, and should be %s", name, wanted)
            : kb_format("%s is %s%.*g, but should be %s", name, untouched ? "still " : "",
                        desc->type == KB_F32 ? 8 : 16, kb_element_load(desc->type, got, 0), wanted);
    free(wanted);
    free(name);
    return sentence;
}

static mismatch classify(case_array *array, const kb_call *launch)
{
    const spec_array_desc *desc = &array->array.desc;
    size_t size = kb_element_size(desc->type);
    mismatch m = {.array = array, .launch = launch, .cols = desc->cols ? desc->cols : desc->count};
    m.rows = desc->count / m.cols;
    m.states = kb_alloc(desc->count + 1, 1);
    for (size_t i = 0; i < desc->count; i++) {
        spec_value expected = case_array_expected(array, i);
        if (value_is_right(desc->type, kb_element_load(desc->type, array->got, i), &expected))
            m.states[i] = KB_CELL_RIGHT;
        else
            m.states[i] =
                is_untouched(array, i, array->got + i * size) ? KB_CELL_UNWRITTEN : KB_CELL_WRONG;
        m.right += m.states[i] == KB_CELL_RIGHT;
        m.wrong += m.states[i] == KB_CELL_WRONG;
        m.unwritten += m.states[i] == KB_CELL_UNWRITTEN;
    }
    return m;
}

/* Powers of two keep a cell from straddling the edge of a group. */
static size_t cell_side(size_t elements, size_t cells)
{
    size_t side = 1;
    while (side * cells < elements)
        side *= 2;
    return side;
}

static kb_mismatch_map *draw_map(const mismatch *m)
{
    kb_mismatch_map *map = kb_alloc(1, sizeof *map);
    *map = (kb_mismatch_map){
        .array = kb_strdup(m->array->array.desc.name),
        .rows = m->rows,
        .cols = m->cols,
        .right = m->right,
        .wrong = m->wrong,
        .unwritten = m->unwritten,
        .cell_rows = cell_side(m->rows, MAP_HEIGHT),
        .cell_cols = cell_side(m->cols, m->rows == 1 ? MAP_WIDTH * VECTOR_MAP_LINES : MAP_WIDTH),
    };
    size_t across = kb_groups_for(m->cols, map->cell_cols);
    size_t cell_count = across * kb_groups_for(m->rows, map->cell_rows);
    char *cells = memset(kb_alloc(cell_count, 1), KB_CELL_RIGHT, cell_count);
    for (size_t i = 0; i < m->rows * m->cols; i++) {
        char *cell = &cells[i / m->cols / map->cell_rows * across + i % m->cols / map->cell_cols];
        if (m->states[i] != KB_CELL_RIGHT && *cell != KB_CELL_WRONG)
            *cell = m->states[i];
    }
    map->width = KB_MIN(across, MAP_WIDTH);
    kb_text lines = {0};
    for (size_t at = 0; at < cell_count; at += map->width, map->height++)
        kb_text_printf(&lines, "%.*s\n", (int)KB_MIN(map->width, cell_count - at), cells + at);
    map->cells = kb_text_take(&lines);
    free(cells);
    return map;
}

bool decide_mismatch(case_array *array, const kb_call *launch, kb_language language, decision *d)
{
    mismatch m = classify(array, launch);
    mismatch_pattern pattern = mismatch_find_pattern(&m);
    size_t count = m.rows * m.cols;
    size_t first = strspn(m.states, (const char[]){KB_CELL_RIGHT, '\0'});
    const unsigned char *got = array->got + first * kb_element_size(array->array.desc.type);
    char *sentence = mismatch_describe_element(array, first, got);
    kb_text message = {0};
    char *seen = kb_in_words_of(language, pattern.seen.text);
    if (pattern.name)
        kb_text_printf(&message, "%s: ", seen);
    kb_text_printf(&message, "%s", sentence);
    if (count > 1)
        kb_text_printf(&message, "; %zu of %zu elements are right", m.right, count);
    decide(d, VERDICT_WRONG, KB_FINDING_MISMATCH, "%s", message.data);
    d->clarity = pattern.clarity;
    decision_latest(d)->map = count > 1 ? draw_map(&m) : NULL;
    if (pattern.values != VALUES_NOT_NEEDED)
        decision_latest(d)->values = mismatch_show_values(&m, first, pattern.values);
    if (pattern.name) {
        decision_latest(d)->pattern = kb_strdup(pattern.name);
        decision_latest(d)->advice = kb_in_words_of(language, pattern.advice);
    }
    kb_text_free(&message);
    free(seen);
    free(sentence);
    free(m.states);
    return false;
}
