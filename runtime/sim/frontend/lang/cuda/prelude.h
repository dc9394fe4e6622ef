/* Included before every CUDA file, as nvcc includes cuda_runtime.h.
 *
 * Everything here is compiled unoptimised with the learner's code, so it has no branches (one on an
 * uninitialised value would be a finding) and no signed arithmetic that can overflow. It follows
 * the learner's -D options, so it has no short upper-case names either. */
#pragma once
#pragma clang system_header

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

#include "cuda/base.h"

#include "cuda/atomics.h"
#include "cuda/floats.h"
#include "cuda/integers.h"
#include "cuda/libc.h"
#include "cuda/newer_atomics.h"
#include "cuda/threads.h"
#include "cuda/unsupported.h"
#include "cuda/vectors.h"
#include "cuda/warps.h"

#include <assert.h>

/* The host's interface, so that a file with a main() compiles. Only its kernels run. */
#include "include/cuda_runtime.h"

/* What an older clang turns <<< >>> into, when it finds no toolkit. */
extern "C" __host__ __device__ int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
