/* OpenCL 1.2's built-in functions. This is compiled once for each WIDTH (1, 2, 3, 4, 8 and 16), so
 * that kb-lower loads only the widths that a kernel uses. A width's library holds the functions
 * with a parameter of that width, and calls nothing but the scalar library. */
#include "library.h"

#include "math.cl"

#include "common.cl"
#include "convert.cl"
#include "geometric.cl"
#include "group.cl"
#include "integer.cl"
#include "relational.cl"
#include "vectors.cl"

#if WIDTH == 1
#include "atomic.cl"
#endif
