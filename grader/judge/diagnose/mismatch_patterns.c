/* The shapes that common mistakes leave in an output. Each test says how surely it fits: a tiny
 * case fits several, so none is named, and the judge looks for a case that tells them apart. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/diagnose/checks.h"
#include "judge/diagnose/mismatch.h"

/* Fewer elements than this fit a pattern by chance. */
enum { ENOUGH_ELEMENTS = 8 };

/* Half precision errs by about 2^-11 of a sum's magnitude; a mistake in logic, by far more. */
#define ROUNDING_SHARE 0x1p-9

static size_t count_of(const mismatch *m)
{
    return m->rows * m->cols;
}

static double got_at(const mismatch *m, size_t index)
{
    return kb_element_load(m->array->array.desc.type, m->array->got, index);
}

static bool holds_value_of(const mismatch *m, size_t index, size_t other)
{
    spec_value expected = case_array_expected(m->array, other);
    return value_is_right(m->array->array.desc.type, got_at(m, index), &expected);
}

static cause_clarity sure_if(bool condition)
{
    return condition ? CAUSE_PATTERN : CAUSE_UNKNOWN;
}

/* Whether the right elements are exactly a block in the top left corner. */
static bool right_corner(const mismatch *m, size_t *rows, size_t *cols)
{
    for (*cols = 0; *cols < m->cols && m->states[*cols] == KB_CELL_RIGHT;)
        ++*cols;
    for (*rows = 0; *rows < m->rows && m->states[*rows * m->cols] == KB_CELL_RIGHT;)
        ++*rows;
    for (size_t i = 0; i < count_of(m); i++)
        if ((m->states[i] == KB_CELL_RIGHT) != (i / m->cols < *rows && i % m->cols < *cols))
            return false;
    return m->right > 0;
}

static cause_clarity unchanged(const mismatch *m)
{
    if (m->wrong > 0)
        return CAUSE_UNKNOWN;
    /* Elements that are meant to stay as they were are right without being written. */
    void *initial = case_array_initial(m->array);
    bool is_unchanged = memcmp(initial, m->array->got, m->array->size) == 0;
    free(initial);
    return is_unchanged ? CAUSE_GUESSED : CAUSE_UNKNOWN;
}

/* Only garbage proves it: any other value may have been stored again. */
static cause_clarity nothing_written(const mismatch *m)
{
    return m->array->array.fill.kind == KB_FILL_POISON ? unchanged(m) : CAUSE_UNKNOWN;
}

static cause_clarity bytes_for_elements(const mismatch *m)
{
    size_t size = kb_element_size(m->array->array.desc.type);
    size_t prefix = 0;
    while (m->states[prefix] == KB_CELL_RIGHT)
        prefix++;
    bool is_share = prefix == count_of(m) / size || prefix == kb_groups_for(count_of(m), size);
    if (size == 1 || prefix == 0 || !is_share || m->right > prefix + count_of(m) / 100)
        return CAUSE_UNKNOWN;
    bool is_one_for_each_thread =
        m->launch && prefix == m->launch->threads[0] * KB_MAX(m->launch->threads[1], 1);
    return sure_if(prefix >= ENOUGH_ELEMENTS && !is_one_for_each_thread);
}

/* Whether one group could have made this much of a side: a thread's element each, or one in all. */
static bool is_one_groups_share(const kb_call *launch, size_t done, size_t side)
{
    if (done == side)
        return side <= KB_MAX(launch->threads[0], launch->threads[1]);
    return done == launch->threads[0] || done == launch->threads[1] ||
           (done == 1 && side == launch->groups[0]);
}

static bool has_one_group(const kb_call *launch)
{
    return launch->groups[0] * launch->groups[1] * launch->groups[2] == 1;
}

/* Whether the grid is one group wide, and the output stops just where it does. */
static cause_clarity one_group_launched(const mismatch *m)
{
    const kb_call *launch = m->launch;
    size_t rows = 0, cols = 0;
    if (!launch || m->wrong > 0 || !right_corner(m, &rows, &cols))
        return CAUSE_UNKNOWN;
    return sure_if(launch->groups[0] == 1 && cols == launch->threads[0] && m->cols > 2 * cols);
}

static cause_clarity first_group_only(const mismatch *m)
{
    size_t rows = 0, cols = 0;
    if (!m->launch || has_one_group(m->launch) || m->wrong > 0 || !right_corner(m, &rows, &cols) ||
        !is_one_groups_share(m->launch, cols, m->cols) ||
        (m->rows > 1 && !is_one_groups_share(m->launch, rows, m->rows)))
        return CAUSE_UNKNOWN;
    return sure_if(m->cols > 2 * cols || m->rows > 2 * rows);
}

/* Whether all is right but the last rows or columns, and they are fewer than the rest. A side
 * that ends with the first group could as well be the work of that group alone. */
static bool is_tail(const mismatch *m, size_t *rows, size_t *cols)
{
    if (!right_corner(m, rows, cols) || 2 * *rows <= m->rows || 2 * *cols <= m->cols)
        return false;
    return !m->launch || m->right + 1 == count_of(m) ||
           !is_one_groups_share(m->launch, *cols, m->cols) ||
           (m->rows > 1 && !is_one_groups_share(m->launch, *rows, m->rows));
}

static cause_clarity missed_tail(const mismatch *m)
{
    size_t rows = 0, cols = 0;
    return sure_if(m->wrong == 0 && is_tail(m, &rows, &cols) && m->right >= ENOUGH_ELEMENTS &&
                   (!m->launch || m->right != m->launch->threads[0]));
}

/* Whether the output stops just where the grid does, and lacks at most this many groups. */
static bool ends_with_grid(const mismatch *m, size_t most_groups)
{
    size_t done[2] = {0}, sides[2] = {m->cols, m->rows};
    if (!m->launch || m->wrong > 0 || !right_corner(m, &done[1], &done[0]))
        return false;
    for (size_t i = 0; i < 2; i++) {
        size_t threads = m->launch->threads[i], groups = m->launch->groups[i];
        if (done[i] > groups * threads) /* then a thread has several elements */
            return false;
        if (done[i] < sides[i] &&
            (done[i] != groups * threads || (sides[i] - done[i]) / threads >= most_groups))
            return false;
    }
    return true;
}

static cause_clarity grid_rounded_down(const mismatch *m)
{
    return sure_if(ends_with_grid(m, 1) && missed_tail(m) == CAUSE_PATTERN);
}

static cause_clarity grid_too_small(const mismatch *m)
{
    return sure_if(ends_with_grid(m, SIZE_MAX) && m->right >= ENOUGH_ELEMENTS &&
                   !has_one_group(m->launch));
}

/* Whether the grid covers the matrix, but what was written is the grid turned on its side. */
static cause_clarity ids_swapped(const mismatch *m)
{
    size_t rows = 0, cols = 0;
    if (!m->launch || m->wrong > 0 || !right_corner(m, &rows, &cols))
        return CAUSE_UNKNOWN;
    size_t width = m->launch->groups[0] * m->launch->threads[0];
    size_t height = m->launch->groups[1] * m->launch->threads[1];
    bool covers = width >= m->cols && height >= m->rows;
    bool is_turned = rows == KB_MIN(width, m->rows) && cols == KB_MIN(height, m->cols);
    return covers && is_turned ? CAUSE_PATTERN : CAUSE_UNKNOWN;
}

/* Whether what is wrong of a side lies in its last group, and that group is partly filled. */
static bool is_last_group(size_t done, size_t side, size_t groups, size_t threads)
{
    if (side == groups) /* each has one element */
        return done + 1 >= side;
    return done == side || (done == (groups - 1) * threads && side < groups * threads);
}

static cause_clarity wrong_tail(const mismatch *m)
{
    const kb_call *launch = m->launch;
    size_t rows = 0, cols = 0;
    return sure_if(launch && m->unwritten == 0 && is_tail(m, &rows, &cols) &&
                   is_last_group(cols, m->cols, launch->groups[0], launch->threads[0]) &&
                   is_last_group(rows, m->rows, launch->groups[1], launch->threads[1]));
}

static bool holds_reals(const mismatch *m)
{
    return m->array->array.desc.type == KB_F32 || m->array->array.desc.type == KB_F64;
}

/* Whether `fits` holds for every element that is not right. */
static bool all_errors(const mismatch *m, bool (*fits)(double got, double expected))
{
    for (size_t i = 0; i < count_of(m); i++)
        if (m->states[i] != KB_CELL_RIGHT &&
            !fits(got_at(m, i), case_array_expected(m->array, i).value))
            return false;
    return true;
}

static bool is_cut_to_whole(double got, double expected)
{
    return got == trunc(expected) && got != expected;
}

static cause_clarity fractions_lost(const mismatch *m)
{
    bool fits = holds_reals(m) && m->wrong >= ENOUGH_ELEMENTS && all_errors(m, is_cut_to_whole);
    return fits ? CAUSE_PATTERN : CAUSE_UNKNOWN;
}

/* A float holds integers up to 2^24, and a few hundred roundings spoil 8 bits more at most. */
static bool is_rounded_integer(double got, double expected)
{
    return fabs(expected) > 0x1p23 && fabs(got - expected) <= 0x1p-16 * fabs(expected);
}

static cause_clarity through_float(const mismatch *m)
{
    bool fits = !holds_reals(m) && all_errors(m, is_rounded_integer);
    return fits ? sure_if(m->wrong >= ENOUGH_ELEMENTS) : CAUSE_UNKNOWN;
}

static bool is_wrapped_at(double got, double expected, double period)
{
    return got >= -period / 2 && got < period && fmod(expected - got, period) == 0;
}

static bool is_wrapped(double got, double expected)
{
    return is_wrapped_at(got, expected, 0x1p16) || is_wrapped_at(got, expected, 0x1p32);
}

static cause_clarity wrapped(const mismatch *m)
{
    return sure_if(!holds_reals(m) && m->unwritten == 0 && all_errors(m, is_wrapped));
}

static bool is_lower(double got, double expected)
{
    return got < expected;
}

/* Counters that start at zero belong to no thread, so their place in the array says nothing. */
static cause_clarity too_low(const mismatch *m)
{
    const spec_array *array = &m->array->array;
    bool are_counters =
        array->desc.type == KB_U32 && array->fill.kind == KB_FILL_INTEGERS && array->fill.high == 0;
    return are_counters && all_errors(m, is_lower) ? sure_if(m->right + 1 < count_of(m))
                                                   : CAUSE_UNKNOWN;
}

static cause_clarity transposed(const mismatch *m)
{
    if (m->rows == 1 || m->cols == 1)
        return CAUSE_UNKNOWN;
    for (size_t i = 0; i < count_of(m); i++)
        if (!holds_value_of(m, i % m->cols * m->rows + i / m->cols, i))
            return CAUSE_UNKNOWN;
    return CAUSE_PATTERN;
}

/* Nine in ten will do, since a shift within each group leaves a seam between the groups. */
static bool is_shifted(const mismatch *m, size_t from, size_t to)
{
    size_t misses = 0;
    for (size_t i = 0; i + 1 < count_of(m) && misses <= count_of(m) / 10; i++)
        misses += !holds_value_of(m, i + to, i + from);
    return misses <= count_of(m) / 10;
}

static cause_clarity shifted_by_one(const mismatch *m)
{
    bool is_mostly_off = count_of(m) >= ENOUGH_ELEMENTS && 2 * m->right < count_of(m);
    return is_mostly_off && (is_shifted(m, 0, 1) || is_shifted(m, 1, 0)) ? CAUSE_PATTERN
                                                                         : CAUSE_UNKNOWN;
}

static cause_clarity rounding(const mismatch *m)
{
    if (!holds_reals(m) || m->unwritten > 0)
        return CAUSE_UNKNOWN;
    for (size_t i = 0; i < count_of(m); i++) {
        if (m->states[i] == KB_CELL_RIGHT)
            continue;
        spec_value expected = case_array_expected(m->array, i);
        double scale =
            fmax(expected.magnitude / sqrt(fmax(1, (double)expected.terms)), fabs(expected.value));
        bool is_exact = value_tolerance(m->array->array.desc.type, &expected) == 0;
        if (!isfinite(scale) || (is_exact && expected.terms > 0) ||
            !(fabs(got_at(m, i) - expected.value) <= ROUNDING_SHARE * scale))
            return CAUSE_UNKNOWN;
    }
    return m->wrong >= ENOUGH_ELEMENTS ? CAUSE_PATTERN : CAUSE_GUESSED;
}

static cause_clarity all_zero(const mismatch *m)
{
    for (size_t i = 0; i < count_of(m); i++)
        if (got_at(m, i) != 0)
            return CAUSE_UNKNOWN;
    return count_of(m) > 1 ? CAUSE_GUESSED : CAUSE_UNKNOWN; /* one zero is no pattern */
}

static cause_clarity gaps(const mismatch *m)
{
    const char *first = strchr(m->states, KB_CELL_UNWRITTEN);
    return sure_if(m->wrong == 0 && m->right >= ENOUGH_ELEMENTS && first &&
                   strchr(first, KB_CELL_RIGHT));
}

typedef struct {
    cause_clarity (*fits)(const mismatch *m);
    const char *name, *seen, *advice;
} known_pattern;

static const known_pattern SHAPES[] = {
    {nothing_written, "nothing-written", "nothing was written",
     "Store the result, and check that a guard does not shut out every thread."},
    {unchanged, "nothing-written", "the output is as it was before",
     "Either nothing is stored, or what is stored is the old value. Follow one element from its "
     "inputs to its store."},
    {all_zero, "all-zero", "the output is all zeros",
     "Follow one value to its store. A loop that never runs, a guard, or a conversion to int can "
     "each leave 0."},
    {wrapped, "wrapped", "only the low bits of large values are right",
     "A value passes through a type that is too narrow for it. Check each variable and cast on its "
     "way to the store."},
    {too_low, "too-low", "the wrong counts are all too low",
     "Check that the threads' loops cover all of the input, and that no counter wraps round or is "
     "overwritten."},
    {transposed, "transposed", "the result is transposed",
     "Element (row, col) of a matrix with `cols` columns is at row * cols + col; x runs along a "
     "row."},
    {one_group_launched, "first-group-only", "only one {group}'s width or height was written",
     "The grid has only one {group} in that direction. Launch enough to cover the data, with x "
     "along a row, or have each thread loop."},
    {first_group_only, "first-group-only", "only the first {group}'s part was written",
     "A thread's id within its {group} starts again from 0 in every {group}. Use the {group}'s id "
     "too."},
    {grid_rounded_down, "missed-tail", "the tail was missed",
     "Round the number of {group}s or steps up, not down, and let the guard admit the last "
     "element."},
    {grid_too_small, "missed-tail", "what was written ends where the grid does",
     "Launch enough {group}s in each dimension to cover that side of the data, with x along a row, "
     "or have each thread loop."},
    {bytes_for_elements, "elements-as-bytes", "only as many bytes are right as there are elements",
     "A count of elements is being used as a size in bytes, or the other way round. Sizes need "
     "sizeof; indexes do not."},
    {ids_swapped, "missed-tail", "what was written fits the grid turned on its side",
     "The launch covers the matrix if x, dimension 0, gives the column and y gives the row. Check "
     "that the kernel takes them that way round."},
    {missed_tail, "missed-tail", "the tail was missed",
     "Work out which thread or step should write the first element that is missing. Then check its "
     "guard, its index, and where its loop ends."},
    {shifted_by_one, "shifted-by-one", "the result is shifted by one element",
     "Look for an index that is off by one, or a sum that leaves out its own element."},
    {fractions_lost, "fractions-lost", "the fractions were cut off",
     "Look for an int variable or an integer division on the value's way to the store."},
    {through_float, "through-float", "large values are off in their last digits",
     "A float holds whole numbers exactly only up to 16777216. Keep integers in an integer type."},
};

/* These say less than a sum's terms do. */
static const known_pattern VAGUE_SHAPES[] = {
    {rounding, "rounding", "the values are close, but not close enough",
     "Look for lost precision, as when small values are added to a large running total, or for a "
     "small term that is left out or misplaced."},
    {wrong_tail, "wrong-tail", "only the last {group}s' results are wrong",
     "Check what their threads do past the end of the data: they must contribute a neutral value, "
     "such as 0."},
    {gaps, "gaps", "what was written is right, but there are gaps",
     "No thread or copy reaches some elements. Check each stride and each loop's bounds."},
};

static mismatch_pattern first_that_fits(const mismatch *m, const known_pattern *known, size_t count)
{
    for (const known_pattern *p = known; p < known + count; p++) {
        cause_clarity clarity = p->fits(m);
        bool is_clear = clarity == CAUSE_PATTERN || p->fits == nothing_written;
        if (clarity != CAUSE_UNKNOWN)
            return (mismatch_pattern){p->name, clarity, kb_say("%s", p->seen), p->advice,
                                      is_clear ? VALUES_NOT_NEEDED : VALUES_AT_FIRST_READ};
    }
    return (mismatch_pattern){0};
}

mismatch_pattern mismatch_find_pattern(const mismatch *m)
{
    mismatch_pattern found = first_that_fits(m, SHAPES, KB_COUNT(SHAPES));
    if (!found.name)
        found = mismatch_find_terms(m);
    return found.name ? found : first_that_fits(m, VAGUE_SHAPES, KB_COUNT(VAGUE_SHAPES));
}
