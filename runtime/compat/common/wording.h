/* The simulator's advice names kb.h's calls. A raw program needs its own API's. */
#ifndef KB_COMPAT_COMMON_WORDING_H
#define KB_COMPAT_COMMON_WORDING_H

#include "sim/sim.h"

void kb_word_for_cuda(kb_finding *finding);
void kb_word_for_opencl(kb_finding *finding);

#endif
