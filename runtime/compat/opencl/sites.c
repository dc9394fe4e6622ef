/* A call is remembered by its stack, which is quick. Its line is looked up only when needed. The
 * judge lets a program start nothing that could do that, so there the program gives its lines. */
#include <dlfcn.h>
#include <execinfo.h>
#include <stdio.h>
#include <string.h>

#include "base/base.h"
#include "compat/opencl/icd.h"

enum { OWN_FRAMES = 12, MAX_FRAMES = 12 };

struct icd_site {
    kb_compat_site given;
    size_t count;
    void *frames[MAX_FRAMES]; /* return addresses */
};

static kb_map site_of_stack, line_of_frame;
static kb_compat_site *lines;
static size_t line_count;
static _Thread_local kb_compat_site given;

/* For the macros that lines.sh writes. */
void kb_opencl_at(const char *file, unsigned line)
{
    given = (kb_compat_site){file, line};
}

icd_site *icd_site_of_frames(void *const *frames, size_t count)
{
    count = KB_MIN(count, MAX_FRAMES);
    uint64_t key = kb_hash(frames, count * sizeof *frames);
    icd_site *site = (icd_site *)(uintptr_t)kb_map_get(&site_of_stack, key);
    if (site)
        return site;
    site = kb_alloc(1, sizeof *site);
    site->count = count;
    memcpy(site->frames, frames, count * sizeof *frames);
    kb_map_put(&site_of_stack, key, (uintptr_t)site);
    return site;
}

icd_site *icd_site_from(const void *first)
{
    if (given.file) {
        icd_site *site = icd_site_of_frames((void *const *)&first, 1);
        site->given = given;
        return site;
    }
    void *frames[OWN_FRAMES + MAX_FRAMES];
    size_t count = (size_t)backtrace(frames, KB_COUNT(frames));
    for (size_t i = 0; i < count; i++)
        if (frames[i] == first)
            return icd_site_of_frames(frames + i, count - i);
    return icd_site_of_frames((void *const *)&first, 1);
}

static bool is_python(void)
{
    return dlsym(RTLD_DEFAULT, "Py_IsInitialized") != NULL;
}

/* The lines of the loader, the C library or a Python interpreter would help nobody. */
static bool is_foreign(const void *address)
{
    Dl_info module;
    if (is_python())
        return true;
    return dladdr(address, &module) && module.dli_fname &&
           (strstr(module.dli_fname, "/libOpenCL.") || kb_starts_with(module.dli_fname, "/lib") ||
            kb_starts_with(module.dli_fname, "/usr/lib"));
}

static kb_compat_site look_up(const char *frame)
{
    uint64_t known = kb_map_get(&line_of_frame, (uintptr_t)frame);
    if (known)
        return lines[known - 1];
    kb_compat_site line = is_foreign(frame) ? (kb_compat_site){0} : kb_compat_site_of(frame - 1);
    *KB_PUSH(lines, line_count) = line;
    kb_map_put(&line_of_frame, (uintptr_t)frame, line_count);
    return line;
}

static kb_compat_site nth_line(const icd_site *site, size_t index)
{
    if (site && site->given.file)
        return index == 0 ? site->given : (kb_compat_site){0};
    for (size_t i = 0; site && kb_compat_is_local() && i < site->count; i++) {
        kb_compat_site line = look_up(site->frames[i]);
        if (line.file && index-- == 0)
            return line;
    }
    return (kb_compat_site){0};
}

kb_compat_site icd_line_of(icd_site *site)
{
    return nth_line(site, 0);
}

kb_source_line icd_source_line(icd_site *site)
{
    kb_compat_site at = icd_line_of(site);
    return kb_line_at(at.file, at.line);
}

void icd_advise_on_lines(icd_site *site)
{
    static bool has_spoken;
    if (has_spoken || icd_line_of(site).file || !kb_compat_is_local() || is_python())
        return;
    has_spoken = true;
    fputs("kernelbook: build the program with -g to see which of its lines this is\n", stderr);
}

const char *icd_file_on_stack(icd_site *site, size_t index)
{
    return nth_line(site, index).file;
}

const char *icd_path_of(const char *file, unsigned line)
{
    for (size_t i = 0; i < line_count; i++)
        if (lines[i].file && lines[i].line == line && strcmp(basename(lines[i].file), file) == 0)
            return lines[i].file;
    return file;
}
