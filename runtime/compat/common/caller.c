/* From an instruction's address to its line. */
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "compat/common/common.h"

typedef struct {
    uintptr_t address; /* in memory, and once found, in the file */
    char *file;
} search;

static int look_in_module(struct dl_phdr_info *module, size_t size, void *context)
{
    (void)size;
    search *wanted = context;
    uintptr_t address = wanted->address - module->dlpi_addr;
    for (size_t i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || address - segment->p_vaddr >= segment->p_memsz)
            continue;
        wanted->address = address;
        wanted->file = module->dlpi_name[0] ? kb_strdup(module->dlpi_name)
                                            : kb_format("/proc/%d/exe", (int)getpid());
        return 1;
    }
    return 0;
}

/* As the user would have typed it. */
static const char *shortened(const char *path)
{
    char *here = getcwd(NULL, 0);
    const char *below = here ? kb_after(path, here) : NULL;
    if (below && *below == '/')
        path = below + 1;
    free(here);
    while (kb_starts_with(path, "./"))
        path += 2;
    return path;
}

static kb_compat_site first_own_line(char *lines)
{
    for (char *line; (line = strsep(&lines, "\n"));) {
        char *colon = strrchr(line, ':');
        unsigned number = colon ? (unsigned)strtoul(colon + 1, NULL, 10) : 0;
        if (number == 0 || kb_starts_with(line, "/usr/") || strstr(line, "/include/c++/"))
            continue;
        *colon = '\0';
        return (kb_compat_site){kb_strdup(shortened(line)), number};
    }
    return (kb_compat_site){0};
}

kb_compat_site kb_compat_site_of(const void *instruction)
{
    search wanted = {(uintptr_t)instruction};
    kb_compat_site site = {0};
    if (!dl_iterate_phdr(look_in_module, &wanted))
        return site;
    kb_phrase address = kb_say("%#zx", (size_t)wanted.address);
    const char *argv[] = {"addr2line", "--inlines", "-e", wanted.file, address.text, NULL};
    kb_process_result result = {0};
    if (kb_process_run(&(kb_process_desc){.argv = argv}, &result) == KB_OK)
        site = first_own_line(result.output.data);
    kb_process_result_free(&result);
    free(wanted.file);
    return site;
}
