#include "judge/build/first_error.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"

/* The names in NVIDIA's headers that ours lack. Any other unknown name is taken for a slip. */
#define LACKING_NAMES                                                                              \
    "cuda(Array|Graph|Texture|Surface|Resource|Channel|Create|Destroy|Bind|Unbind|Ipc|GL|Logs|"    \
    "External|Import|Signal|WaitExt|Library|Mipmapped|User|Ctx|Init|Kernel|Filter|Address|Read|"   \
    "Boundary|Access|Cgroup|Launch(Co|KernelEx|Attr)|Dev(Attr|P2P)|Limit|Error[A-Z]|Thread[A-Z]|"  \
    "Occupancy|Func[A-Z]|Malloc(3D)?(Array|From|Mip)|Free(Array|Mip)|HostGet|SetValid|"            \
    "Mem(Pool|Range|Get|Set|Discard|PrefetchB|Alloc|Location)|Memset3D|"                           \
    "Memcpy([23]D)?(Array|To[A]|From[A]|Peer|Batch)|"                                              \
    "Event(Record|Wait|Inter)[A-Za-z]|HostRegister[A-Z]|Mem(setParams|Access|Handle)|Jit|Peer|"    \
    "Get(Channel|Driver|Export|Func|Kernel|Mip|Surface|Texture)|"                                  \
    "Device(Disable|Enable|Flush|Graph|Register|Unregister|Set[GM]|Get[BDGHMNPT])|"                \
    "Stream(Begin|End|Is|Copy|Get|Set|Update|Capture|Attr))\\w*|"                                  \
    "CU(result|device|context|module|function|stream|event|array|graph)\\w*|CUDA_SUCCESS|"         \
    "cu(Init|Device|Ctx|Module|Mem|Launch|Stream|Event|Func|Get|Driver)\\w*|"                      \
    "texture|surface|nvcuda|__nv_\\w+|__pipeline\\w+"

static const struct {
    const char *pattern; /* its first group is what the simulator does not support */
    const char *prefix;
} excuses[] = {
    {"KB_UNSUPPORTED: ([^\"]*)", ""},
    {"(identifier|type name|template named) '(" LACKING_NAMES ")'", ""},
    {"no member named ('\\w+' in '(struct )?cudaDeviceProp')", "the member "},
    {"named ('\\w+' in namespace 'cooperative_groups')", ""},
    {"'((omp|windows|conio|mpi|GL/\\w+|cu(blas|fft|rand|sparse|solver|dnn)\\w*|npp\\w*|nccl|nvml|"
     "nvtx3/\\w+|cuda_\\w+)\\.h|(thrust|cub|cuda|cooperative_groups)/[^']*)' file not found",
     "the header "},
    {"reference to __global__ function ('\\w+') in __(global|device)__ function",
     "launches from a kernel, here of "},
    {"(cannot jump from)", "jumping past a variable's initialiser; put braces round it: "},
};

static bool find_excuse(const char *message, kb_compat_note *out)
{
    bool found = false;
    for (size_t i = 0; i < KB_COUNT(excuses) && !found; i++) {
        regex_t pattern;
        regmatch_t groups[3];
        if (regcomp(&pattern, excuses[i].pattern, REG_EXTENDED) != 0)
            continue;
        found = regexec(&pattern, message, KB_COUNT(groups), groups, 0) == 0;
        regfree(&pattern);
        if (!found)
            continue;
        regmatch_t what = groups[strstr(excuses[i].pattern, "(identifier|") ? 2 : 1];
        snprintf(out->message, sizeof out->message, "the simulator does not support %s%.*s",
                 excuses[i].prefix, (int)(what.rm_eo - what.rm_so), message + what.rm_so);
    }
    return found;
}

/* "FILE:LINE:..." */
static bool read_place(const char *line, kb_finding_place *out)
{
    const char *end = line + strcspn(line, "\n");
    for (const char *colon = line; (colon = memchr(colon, ':', (size_t)(end - colon))); colon++) {
        char *rest = NULL;
        unsigned long number = strtoul(colon + 1, &rest, 10);
        if (number == 0 || *rest != ':')
            continue;
        snprintf(out->file, sizeof out->file, "%.*s", (int)(colon - line), line);
        out->line = (unsigned)number;
        return true;
    }
    return false;
}

static const char *start_of_line(const char *log, const char *at)
{
    while (at > log && at[-1] != '\n')
        at--;
    return at;
}

/* An error inside a header that is not the program's belongs to the line that includes it. */
static const char *line_to_blame(const char *log, const char *line)
{
    static const char included[] = "In file included from ";
    const char *above = line > log ? start_of_line(log, line - 1) : log;
    bool is_lacking = memmem(line, strcspn(line, "\n"), "KB_UNSUPPORTED", 14);
    return is_lacking && strncmp(above, included, strlen(included)) == 0 ? above + strlen(included)
                                                                         : line;
}

bool first_error_in(const char *log, kb_compat_note *out)
{
    static const char *const markers[] = {"undefined reference to", "multiple definition of",
                                          "error: "};
    const char *error = NULL;
    size_t kind = 0;
    while (kind < KB_COUNT(markers) && !(error = strstr(log, markers[kind])))
        kind++;
    if (!error)
        return false;
    *out = (kb_compat_note){.level = KB_COMPAT_FINDING, .kind = "compile"};
    out->place_count = read_place(line_to_blame(log, start_of_line(log, error)), &out->places[0]);
    bool is_the_linkers = kind + 1 < KB_COUNT(markers);
    if (!is_the_linkers && out->place_count == 0)
        return false;

    error += is_the_linkers ? 0 : strlen(markers[kind]);
    char *message = kb_format("%.*s", (int)strcspn(error, "\n"), error);
    if (find_excuse(message, out)) {
        out->level = KB_COMPAT_NOT_CHECKED;
        snprintf(out->kind, sizeof out->kind, "not-checked");
    } else {
        snprintf(out->message, sizeof out->message, "%s", message);
    }
    free(message);
    return true;
}
