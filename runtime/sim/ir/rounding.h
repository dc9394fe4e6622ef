/* The directions in which a result may round, for the KB_MATH_TO_ functions and __kb_directed. */
#ifndef KB_SIM_IR_ROUNDING_H
#define KB_SIM_IR_ROUNDING_H

enum { KB_ROUND_NEAREST, KB_ROUND_TO_ZERO, KB_ROUND_UP, KB_ROUND_DOWN };

enum {
    KB_DIRECTED_ADD,
    KB_DIRECTED_MULTIPLY,
    KB_DIRECTED_FMA,
    KB_DIRECTED_DIVIDE,
    KB_DIRECTED_SQRT,
    KB_DIRECTED_TO_FLOAT, /* a double that a float can hold */
};

#endif
