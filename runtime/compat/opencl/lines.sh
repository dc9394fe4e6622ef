#!/bin/sh
# lines.sh dispatch.c: prints the <CL/cl.h> that the judge puts in front of the real one. With it,
# each call tells our driver its line.
cat <<'END'
#include_next <CL/cl.h>

#ifndef KB_OPENCL_AT
void kb_opencl_at(const char *file, unsigned line);
#define KB_OPENCL_AT(call) (kb_opencl_at(__FILE__, __LINE__), call)
END
grep -o 'CALL(cl[A-Za-z]*)' "$1" |
    sed 's/CALL(\(.*\))/#define \1(...) KB_OPENCL_AT(\1(__VA_ARGS__))/'
echo '#endif'
