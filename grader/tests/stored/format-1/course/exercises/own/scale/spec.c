/* Makes each case's data, and says what is right. grader/judge/spec.h is the reference.
 * Students get this file, so it states the answer but should not show how a kernel finds it. */
#include "judge/spec.h"

static const spec_array *x;
static double factor;

/* What y[i] must be. spec_add() takes each term of a sum, and sets the tolerance from them. */
static spec_value expected(size_t i)
{
    spec_value y = {0};
    spec_add(&y, factor * spec_at(x, i));
    return y;
}

void spec_setup(spec_case *c)
{
    size_t n = spec_size(c, "n");
    factor = (float)spec_param(c, "factor", 1);
    x = spec_input(c, "x", KB_F32, n);
    spec_output(c, "y", KB_F32, n, .expect = expected);
}
