/* Freivalds' check of a matrix product: for random weights r, C r must be A (B r).
 *
 * Over a whole row, the rounding of thousands of right elements would drown one wrong one. So each
 * strip of a few columns has a sum of its own, which still saves most of the multiplications. A
 * strip whose sum is off is only suspect: its elements are then compared one by one. */
#ifndef GRADER_JUDGE_DIAGNOSE_PRODUCT_H
#define GRADER_JUDGE_DIAGNOSE_PRODUCT_H

#include "judge/spec/spec_case.h"

typedef struct product_check product_check;

/* For an output with a .product. */
product_check *product_check_create(case_array *output, uint64_t seed);

/* Accepts NULL. */
void product_check_free(product_check *check);

/* Like find_wrong_element(), for whole rows. */
size_t product_find_wrong_element(product_check *check, size_t first, size_t count,
                                  const void *got);

#endif
