/* The primitives behind the built-ins that host code may call too, such as half's conversions. */
#include <math.h>

#include "sim/ir/math_functions.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
double __kb_math64(int function, double a, double b);
float __kb_math32(int function, float a, float b);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

double __kb_math64(int function, double a, double b)
{
#define CASE(NAME, value)                                                                          \
    case KB_MATH_##NAME:                                                                           \
        return value;
    switch (function) {
        KB_MATH_FUNCTIONS(CASE) // NOLINT(bugprone-branch-clone): the fast forms are the same
    default:
        return NAN;
    }
}

float __kb_math32(int function, float a, float b)
{
    return (float)__kb_math64(function, a, b);
}
