#include "judge/spec.h"

enum { MAX_TILE = 1024 };

static const spec_array *x;
static size_t n;

static spec_value mirrored(size_t i)
{
    return spec_exactly(spec_at(x, n - 1 - i));
}

void spec_setup(spec_case *c)
{
    n = spec_size(c, "n");
    x = spec_input(c, "x", KB_F32, n);
    spec_output(c, "y", KB_F32, n, .expect = mirrored);
}

void spec_review(spec_case *c, const spec_run *run)
{
    const kb_call *launch = spec_call(run, KB_CALL_LAUNCH, 0);
    bool is_given = run->launches == 1 && !launch->from_source && run->downloads == 0;
    spec_require(c, is_given, "launch the given kernel once, and leave the arrays on the device");
    if (!is_given)
        return;
    size_t fewest = kb_groups_for(n, MAX_TILE);
    while (n % fewest != 0)
        fewest++;
    spec_require(
        c, launch->groups[0] == fewest,
        "%zu {group}s ran, but the largest tile up to %d that divides %zu has %zu elements, "
        "which makes %zu",
        launch->groups[0], MAX_TILE, n, n / fewest, fewest);
}
