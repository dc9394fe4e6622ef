// expect: fail
// Each step makes a new array, and only the last is destroyed.
// rule: the task: everything that is created is destroyed.
#include "kb.h"

kb_status square_array(kb_device *dev, const float *c, float *z, int rows, int cols, int steps)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    if (size == 0)
        return KB_OK;
    kb_array dc, dz;
    KB_TRY(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE(rows, cols), c, &dc));
    KB_TRY(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE(rows, cols), c, &dz));
    for (int s = 0; s < steps; s++) {
        kb_array next = {0};
        KB_TRY(kb_array_op(&dz, '*', &dz, &next));
        KB_TRY(kb_array_op(&next, '+', &dc, &next));
        if (s == 0)
            kb_array_destroy(&dz);
        dz = next;
    }
    kb_status status = kb_array_to_host(&dz, z, size);
    kb_array_destroy(&dc);
    kb_array_destroy(&dz);
    return status;
}
