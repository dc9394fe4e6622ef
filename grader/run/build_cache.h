/* Keeps what compiling a source gave, for as long as nothing that it read has changed. */
#ifndef GRADER_RUN_BUILD_CACHE_H
#define GRADER_RUN_BUILD_CACHE_H

#include "base/base.h"
#include "toolchain/toolchain.h"

typedef struct {
    kb_text warnings, object, kernels;
} compiled_source;

void compiled_source_free(compiled_source *compiled);

/* `label` is what the object will call its kernels' file. Empty if it must not be cached. */
kb_text build_cache_key(const recipe *r, const char *source, const char *label);

bool build_cache_get(const kb_text *key, compiled_source *out);

/* `rules` is what the compilers wrote for -MD: the files that they read, in make's syntax. */
void build_cache_put(const kb_text *key, const char *rules, const compiled_source *compiled);

#endif
