/* The directions in which a conversion may round: the second operand of KB_MATH_TO_HALF. */
#ifndef KB_SIM_IR_ROUNDING_H
#define KB_SIM_IR_ROUNDING_H

enum { KB_ROUND_NEAREST, KB_ROUND_TO_ZERO, KB_ROUND_UP, KB_ROUND_DOWN };

#endif
