#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

#include "base/alloc.h"

char *kb_library_load(const char *file, const kb_symbol *symbols, size_t count)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return kb_strdup(dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function) {
            dlclose(library);
            return kb_format("%s is too old: it lacks %s", file, symbols[i].name);
        }
        memcpy(symbols[i].pointer, &function, sizeof function);
    }
    return NULL;
}
