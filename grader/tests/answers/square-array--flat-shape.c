// expect: pass
// Treats the matrix as one long row.
#include "kb.h"

kb_status square_array(kb_device *dev, const float *c, float *z, int rows, int cols, int steps)
{

    size_t size = (size_t)rows * cols * sizeof(float);
    if (size == 0)
        return KB_OK;
    kb_array dc, dz;
    KB_TRY(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE((size_t)rows * cols), c, &dc));
    KB_TRY(kb_array_from_host(dev, KB_FLOAT, KB_SHAPE((size_t)rows * cols), c, &dz));
    for (int s = 0; s < steps; s++) {
        KB_TRY(kb_array_op(&dz, '*', &dz, &dz));
        KB_TRY(kb_array_op(&dc, '+', &dz, &dz));
    }
    kb_status status = kb_array_to_host(&dz, z, size);
    kb_array_destroy(&dc);
    kb_array_destroy(&dz);
    return status;
}
