/* The primitives behind the built-ins that host code may call too, such as half's conversions. */
#include "sim/sim.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
double __kb_math64(int function, double a, double b);
float __kb_math32(int function, float a, float b);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

double __kb_math64(int function, double a, double b)
{
    return kb_sim_math(function, a, b);
}

float __kb_math32(int function, float a, float b)
{
    return (float)__kb_math64(function, a, b);
}
