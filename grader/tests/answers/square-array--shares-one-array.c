// expect: fail
// Assigns one array to another, so c changes along with z.
// rule: the task: the result is right whatever the values are.
#include "kb.h"

kb_status square_array(kb_device *dev, const float *c, float *z, int rows, int cols, int steps)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    if (size == 0)
        return KB_OK;
    kb_array dc, dz;
    KB_TRY(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE(rows, cols), c, &dc));
    dz = dc;
    for (int s = 0; s < steps; s++) {
        KB_TRY(kb_array_op(&dz, '*', &dz, &dz));
        KB_TRY(kb_array_op(&dz, '+', &dc, &dz));
    }
    kb_status status = kb_array_to_host(&dz, z, size);
    kb_array_destroy(&dc);
    return status;
}
