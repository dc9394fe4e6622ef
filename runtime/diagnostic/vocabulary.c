#include "diagnostic/vocabulary.h"

const kb_vocabulary *kb_words(kb_language language)
{
    static const kb_vocabulary cuda = {
        "block", "Block", "shared", "Shared", "multiprocessor", "__shared__", "__syncthreads()",
    };
    static const kb_vocabulary opencl = {
        "group", "Group", "local", "Local", "compute unit", "__local", "barrier()",
    };
    return language == KB_CUDA ? &cuda : &opencl;
}
