#include "judge/build/compile_advice.h"

#include <string.h>

#include "base/base.h"
#include "core/core.h"

/* Where a slip can be made. The first two are the languages. */
enum { IN_CL = KB_OPENCL, IN_CU = KB_CUDA, IN_HOST = 4, IN_ANY = 7 };

#define IN_CUDA(words) "That is OpenCL's word, and this file is CUDA, where it is " words "."
#define IN_OPENCL(words) "That is CUDA's word, and this file is OpenCL, where it is " words "."
#define NEEDS_AN_AXIS "It has a number for each dimension, so choose one: .x, .y or .z."
#define IS_TOO_NEW "That came with OpenCL 2.0, and the book keeps to 1.2, which every driver has."
#define NEEDS_WRAPPING                                                                             \
    "If this is a kernel's argument, wrap it to give its type: kb_buf(a), kb_int(n), kb_float(x)."

/* Overloading is new to a reader who knows only C, and the compiler's words take it for granted. */
#define OVERLOADED                                                                                 \
    "The function exists, but no one version of it fits these arguments. Check how many there "    \
    "are and their types: an int or a float, a value or its address."

static const struct {
    unsigned where;
    const char *words, *advice;
} slips[] = {
    {IN_CU, "identifier 'get_global_id'", IN_CUDA("blockIdx.x * blockDim.x + threadIdx.x")},
    {IN_CU, "identifier 'get_global_size'", IN_CUDA("gridDim.x * blockDim.x")},
    {IN_CU, "identifier 'get_local_id'", IN_CUDA("threadIdx.x")},
    {IN_CU, "identifier 'get_group_id'", IN_CUDA("blockIdx.x")},
    {IN_CU, "identifier 'get_local_size'", IN_CUDA("blockDim.x")},
    {IN_CU, "identifier 'get_num_groups'", IN_CUDA("gridDim.x")},
    {IN_CU, "identifier 'CLK_LOCAL_MEM_FENCE'", IN_CUDA("__syncthreads()")},
    {IN_CU, "name '__kernel'", IN_CUDA("__global__")},
    {IN_CU, "name '__local'", IN_CUDA("__shared__")},
    {IN_CL, "identifier 'threadIdx'", IN_OPENCL("get_local_id(0)")},
    {IN_CL, "identifier 'blockIdx'", IN_OPENCL("get_group_id(0)")},
    {IN_CL, "identifier 'blockDim'", IN_OPENCL("get_local_size(0)")},
    {IN_CL, "identifier 'gridDim'", IN_OPENCL("get_num_groups(0)")},
    {IN_CL, "'__syncthreads'", IN_OPENCL("barrier(CLK_LOCAL_MEM_FENCE)")},
    {IN_CL, "'atomicAdd'", IN_OPENCL("atomic_add")},
    {IN_CL, " 'work_group_", IS_TOO_NEW},
    {IN_CL, " 'sub_group_", IS_TOO_NEW},
    {IN_CL, "name '__global__'", IN_OPENCL("__kernel")},
    {IN_CL, "'__shared__'", IN_OPENCL("__local")},
    {IN_CU, "'const kb_threadIdx'", NEEDS_AN_AXIS},
    {IN_CU, "'const kb_blockIdx'", NEEDS_AN_AXIS},
    {IN_CU, "'const kb_blockDim'", NEEDS_AN_AXIS},
    {IN_CU, "'const kb_gridDim'", NEEDS_AN_AXIS},
    {IN_CU, "operands to binary expression ('float4'",
     "CUDA has no arithmetic on whole vectors; work on .x, .y, .z and .w one at a time."},
    {IN_CL, "too few arguments to function call, expected 1",
     "If this asks for an id or a size, give the dimension, as in get_global_id(0)."},
    {IN_CL, "changes address space of pointer",
     "A pointer's type says which memory it points into. Keep the __global or __local of the "
     "array, in the cast and in the variable."},
    {IN_CL, "pointer arguments to kernel functions must reside",
     "Put __global before the type of each array that the host passes."},
    {IN_CL | IN_CU, "subscripted value is not an array",
     "A buffer is one long row, so it takes one index: a[row * width + column]."},
    {IN_HOST, "type 'enum <anonymous>' using type 'kb_buffer *'", NEEDS_WRAPPING},
    {IN_ANY, "no matching function", OVERLOADED},
    {IN_ANY, "no instance of overloaded", OVERLOADED},
    {IN_ANY, "' is ambiguous", OVERLOADED},
};

const char *compile_advice(const submission *s, const source_file *file, const char *message)
{
    const char *advice = kb_shape_advice(message);
    unsigned where = file == &s->host ? IN_HOST : s->language;
    for (size_t i = 0; !advice && i < KB_COUNT(slips); i++)
        if ((slips[i].where & where) && strstr(message, slips[i].words))
            advice = slips[i].advice;
    return advice;
}
