/* Writes random OpenCL kernels whose indices and branches are made of thread ids, loop counters and
 * an argument, as real ones are. They try what the code generator concludes about such values.
 *
 * Each is `probe(const uchar *in, ulong *out, int *spare, int n)`. It reads ADDRESS_INPUT_BYTES of
 * `in`, and gives each thread ADDRESS_OUTPUTS of `out`. It never leaves its bounds. */
#ifndef KB_TESTS_ADDRESS_GENERATOR_H
#define KB_TESTS_ADDRESS_GENERATOR_H

#include <stdint.h>

enum { ADDRESS_INPUT_BYTES = 1 << 16, ADDRESS_OUTPUTS = 16 };

/* Gives malloc'd source. */
char *generate_address_kernel(uint64_t seed);

#endif
