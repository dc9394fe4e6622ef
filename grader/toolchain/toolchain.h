/* How a whole CUDA or OpenCL program is compiled and linked to run on the simulator.
 *
 * It only makes the commands: `run` runs them as they are, and the judge runs them confined.
 *   * Call recipe_open() to find the compiler, and add the user's -I and -D to .flags.
 *   * Run recipe_object() for each source, and recipe_kernels() for each .cu file.
 *   * Run recipe_link() on the objects.
 *   * If a step fails, first_error_in() tells from its log whether the program is at fault. */
#ifndef GRADER_TOOLCHAIN_TOOLCHAIN_H
#define GRADER_TOOLCHAIN_TOOLCHAIN_H

#include "toolchain/first_error.h"
#include "toolchain/recipe.h"

#endif
