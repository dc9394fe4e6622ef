#include "judge/spec.h"

enum { TABLE = 16 };

static const spec_array *tables, *y;

static spec_value stepped(size_t i)
{
    uint32_t value = (uint32_t)spec_at(y, i);
    for (size_t at = i % TABLE; at < tables->desc.count; at += TABLE)
        value = 3 * value + (uint32_t)spec_at(tables, at);
    return spec_exactly(value);
}

void spec_setup(spec_case *c)
{
    tables = spec_input(c, "tables", KB_U32, TABLE * spec_size(c, "steps"), .integers = true,
                        .low = 0, .high = spec_param(c, "high", 2e9));
    y = spec_inout(c, "y", KB_U32, spec_size(c, "n"), .integers = true, .low = 0, .high = 2e9,
                   .expect = stepped);
}

void spec_review(spec_case *c, const spec_run *run)
{
    spec_require_mapped_uploads(c, run);
    const kb_call *launch;
    for (size_t i = 0; (launch = spec_call(run, KB_CALL_LAUNCH, i)); i++) {
        const kb_call *table = spec_origin(run, launch->buffers[0]);
        spec_require(c, table && (table->properties & KB_HOST_VISIBLE),
                     "the kernel's table is not host-visible; let it read the buffer that you map");
    }
    spec_require_no_leaks(c, run);
    spec_prefer_usage_flags(c, run, 0.2);
}
