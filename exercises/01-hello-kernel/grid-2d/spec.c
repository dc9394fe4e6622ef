#include "judge/spec.h"

static size_t threads_x, threads_y, groups_x, cols, seats;

static spec_value seat_number(size_t i)
{
    size_t row = i / cols, col = i % cols;
    return spec_exactly((double)(1000 * row + col));
}

static spec_value section_number(size_t i)
{
    size_t group_y = i / cols / threads_y, group_x = i % cols / threads_x;
    return spec_exactly((double)(group_y * groups_x + group_x));
}

void spec_setup(spec_case *c)
{
    threads_x = spec_size(c, "threads_x");
    threads_y = spec_size(c, "threads_y");
    groups_x = spec_size(c, "groups_x");
    cols = groups_x * threads_x;
    seats = spec_size(c, "groups_y") * threads_y * cols;
    spec_output(c, "seat", KB_I32, seats, .cols = cols, .expect = seat_number);
    spec_output(c, "section", KB_I32, seats, .cols = cols, .expect = section_number);
    spec_count(c);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require(c, !run->has_counts || run->counts.storing_threads >= (double)seats,
                 "the arrays are right, but only %.0f of the %zu threads write to them; let each "
                 "thread write its own seat, with no loop",
                 run->counts.storing_threads, seats);
}
