/* Errors that only mean that we lack something which the real compilers and headers have. Our
 * headers mark most such things, but cannot declare all that is missing. */
#include <regex.h>
#include <stdio.h>

#include "diagnostic/compiler_log.h"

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

enum { ANY_SOURCE = KB_OPENCL_SOURCE | KB_CUDA_SOURCE | KB_PROGRAM_SOURCE };

static const struct {
    unsigned sources;
    const char *pattern;
    size_t group; /* the one that names what is lacking */
    const char *prefix;
} lacks[] = {
    {ANY_SOURCE, KB_UNSUPPORTED_MARK "([^\"]*)", 1, ""},
    {KB_CUDA_SOURCE, ".*in namespace '(std|cooperative_groups)'.*", 0, "all of this library: "},
    {KB_PROGRAM_SOURCE, "(identifier|type name|template named) '(" LACKING_NAMES ")'", 2, ""},
    {KB_PROGRAM_SOURCE, "no member named ('\\w+' in '(struct )?cudaDeviceProp')", 1, "the member "},
    {KB_PROGRAM_SOURCE, "named ('\\w+' in namespace 'cooperative_groups')", 1, ""},
    {KB_PROGRAM_SOURCE,
     "'((omp|windows|conio|mpi|GL/\\w+|cu(blas|fft|rand|sparse|solver|dnn)\\w*|npp\\w*|nccl|nvml|"
     "nvtx3/\\w+|cuda_\\w+)\\.h|(thrust|cub|cuda|cooperative_groups)/[^']*)' file not found",
     1, "the header "},
    {KB_PROGRAM_SOURCE, "reference to __global__ function ('\\w+') in __(global|device)__ function",
     1, "launches from a kernel, here of "},
    {KB_CUDA_SOURCE | KB_PROGRAM_SOURCE, "cannot jump from.*", 0,
     "jumping past a variable's initialiser, which nvcc allows; put braces round it: "},
};

bool kb_log_is_unsupported(const kb_log_entry *error, kb_source_kind source, kb_phrase *what)
{
    /* A source can make a message as long as it likes, and matching takes more than linear time. */
    char message[1024];
    snprintf(message, sizeof message, "%s", error->message);
    bool found = false;
    for (size_t i = 0; i < KB_COUNT(lacks) && !found; i++) {
        regex_t pattern;
        regmatch_t groups[3];
        if (!(lacks[i].sources & source) || regcomp(&pattern, lacks[i].pattern, REG_EXTENDED) != 0)
            continue;
        found = regexec(&pattern, message, KB_COUNT(groups), groups, 0) == 0;
        regfree(&pattern);
        const regmatch_t *name = &groups[lacks[i].group];
        if (found)
            *what = kb_say("the simulator does not support %s%.*s", lacks[i].prefix,
                           (int)(name->rm_eo - name->rm_so), message + name->rm_so);
    }
    return found;
}
