#include "backends/cuda/compiler.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "core/core.h"
#include "diagnostic/diagnostic.h"

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(int, Version, int *, int *)                                                                  \
    X(const char *, GetErrorString, int)                                                           \
    X(int, GetNumSupportedArchs, int *)                                                            \
    X(int, GetSupportedArchs, int *)                                                               \
    X(int, CreateProgram, void **, const char *, const char *, int, const char **, const char **)  \
    X(int, CompileProgram, void *, int, char **)                                                   \
    X(int, GetProgramLogSize, void *, size_t *)                                                    \
    X(int, GetProgramLog, void *, char *)                                                          \
    X(int, GetPTXSize, void *, size_t *)                                                           \
    X(int, GetPTX, void *, char *)                                                                 \
    X(int, GetCUBINSize, void *, size_t *)                                                         \
    X(int, GetCUBIN, void *, char *)                                                               \
    X(int, DestroyProgram, void **)
/* clang-format on */

static struct {
    FUNCTIONS(KB_FUNCTION_POINTER)
} nvrtc;

static struct {
    char *failure;
    int major, minor;
    char *include_dir; /* NULL if the toolkit's headers are not installed */
} toolkit;

static bool load_from(const char *root)
{
#define SYMBOL(result, name, ...) {"nvrtc" #name, &nvrtc.name},
    const kb_symbol symbols[] = {FUNCTIONS(SYMBOL)};
    static const char *const versions[] = {"", ".13", ".12", ".11.2"};
    for (size_t i = 0; i < KB_COUNT(versions); i++) {
        char *file = kb_format("%s%slibnvrtc.so%s", root, *root ? "/lib64/" : "", versions[i]);
        free(toolkit.failure);
        toolkit.failure = kb_library_load(file, symbols, KB_COUNT(symbols));
        free(file);
        if (!toolkit.failure)
            return true;
    }
    return false;
}

/* Finds the rest of the toolkit from where NVRTC itself lies. */
static void find_companions(void)
{
    void *address = NULL;
    Dl_info library;
    memcpy(&address, &nvrtc.Version, sizeof address);
    if (!dladdr(address, &library))
        return;
    char *dir = kb_parent_dir(library.dli_fname);
    /* NVRTC asks for this by name, which fails outside the linker's path unless it is loaded. */
    char *builtins = kb_format("%s/libnvrtc-builtins.so.%d.%d", dir, toolkit.major, toolkit.minor);
    free(kb_library_load(builtins, NULL, 0));
    free(builtins);
    static const char *const places[] = {"../include", "../../include"}; /* NVIDIA's, Debian's */
    for (size_t i = 0; i < KB_COUNT(places) && !toolkit.include_dir; i++) {
        char *header = kb_format("%s/%s/cuda_fp16.h", dir, places[i]);
        if (access(header, R_OK) == 0)
            toolkit.include_dir = kb_parent_dir(header);
        free(header);
    }
    free(dir);
}

static void load(void)
{
    const char *roots[] = {getenv("CUDA_HOME"), getenv("CUDA_PATH"), "", "/usr/local/cuda",
                           "/opt/cuda"};
    for (size_t i = 0; i < KB_COUNT(roots); i++) {
        if (roots[i] && load_from(roots[i])) {
            nvrtc.Version(&toolkit.major, &toolkit.minor);
            find_companions();
            return;
        }
    }
    free(toolkit.failure);
    toolkit.failure = kb_strdup("NVRTC 11.2 or later (libnvrtc.so) was not found; install the CUDA "
                                "Toolkit, or set CUDA_HOME to it");
}

const char *kb_nvrtc_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return toolkit.failure;
}

int kb_nvrtc_version(void)
{
    return 1000 * toolkit.major + 10 * toolkit.minor;
}

/* The newest architecture that NVRTC knows and the device can run; 0 if there is none. */
static unsigned known_architecture(unsigned wanted)
{
    int count = 0;
    nvrtc.GetNumSupportedArchs(&count);
    int *known = kb_alloc((size_t)count, sizeof *known);
    nvrtc.GetSupportedArchs(known);
    unsigned best = 0;
    for (int i = 0; i < count; i++)
        if ((unsigned)known[i] <= wanted)
            best = KB_MAX(best, (unsigned)known[i]);
    free(known);
    return best;
}

typedef struct {
    char **items;
    size_t count;
} option_list;

static void add_option(option_list *options, char *option)
{
    *KB_PUSH(options->items, options->count) = option;
}

static option_list make_options(const kb_cuda_source *source, unsigned architecture, bool cubin)
{
    option_list options = {0};
    add_option(&options, kb_format("-arch=%s_%u", cubin ? "sm" : "compute", architecture));
    add_option(&options, kb_format("--pre-include=%s", kb_cuda_headers[0].name));
    if (source->include_dir)
        add_option(&options, kb_format("-I%s", source->include_dir));
    if (toolkit.include_dir) {
        add_option(&options, kb_format("-I%s", toolkit.include_dir));
        add_option(&options, kb_format("-I%s/cccl", toolkit.include_dir));
    }
    return options;
}

static void fetch(void *program, int (*get_size)(void *, size_t *), int (*get)(void *, char *),
                  kb_text *out)
{
    size_t size = 0;
    get_size(program, &size);
    char *bytes = kb_alloc(size, 1);
    if (size > 0 && get(program, bytes) == 0)
        kb_text_append(out, bytes, size);
    free(bytes);
}

/* NVRTC refuses any host code, so a source that fails is tried again without its own. */
typedef enum {
    AS_IT_IS,
    WITHOUT_HOST_CODE, /* and constexpr functions and lambdas need no __device__ */
    WITH_NEWER_CXX,    /* also C++20, and the toolkit's library for devices under the name std */
} attempt;

static int create_program(const kb_cuda_source *source, attempt way, void **program)
{
    char *text = kb_strdup(source->text);
    size_t host_count = 0;
    kb_cuda_header *host_headers = NULL;
    if (way != AS_IT_IS) {
        kb_cuda_blank_host_code(text);
        host_headers = kb_cuda_host_headers(text, way == WITH_NEWER_CXX, &host_count);
    }
    size_t count = kb_cuda_header_count + host_count;
    const char **names = kb_alloc(count, sizeof *names), **texts = kb_alloc(count, sizeof *texts);
    for (size_t i = 0; i < count; i++) {
        kb_cuda_header header = i < host_count ? host_headers[i] : kb_cuda_headers[i - host_count];
        names[i] = header.name;
        texts[i] = header.text;
    }
    /* #include "..." looks beside this name first; messages use the #line in the text. */
    char *name = kb_format("%s/kb_source.cu", source->include_dir ? source->include_dir : ".");
    int error = nvrtc.CreateProgram(program, text, name, (int)count, texts, names);
    for (size_t i = 0; i < host_count; i++) {
        free((void *)names[i]);
        free((void *)texts[i]);
    }
    free(host_headers);
    free(name);
    free(texts);
    free(names);
    free(text);
    return error;
}

static kb_status run_nvrtc(const kb_cuda_source *source, const option_list *common, attempt way,
                           kb_cuda_binary *binary)
{
    enum { COMPILATION_ERROR = 6 };
    void *program = NULL;
    kb_text log = {0};
    char **options = kb_alloc(common->count + 2, sizeof *options);
    size_t count = common->count;
    memcpy(options, common->items, count * sizeof *options);
    options[count++] = way == WITH_NEWER_CXX && toolkit.major >= 12 ? "-std=c++20" : "-std=c++17";
    if (way != AS_IT_IS)
        options[count++] = "-default-device";
    int error = create_program(source, way, &program);
    if (error == 0) {
        error = nvrtc.CompileProgram(program, (int)count, options);
        fetch(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog, &log);
        fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX, &binary->ptx);
        fetch(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN, &binary->cubin);
        nvrtc.DestroyProgram(&program);
    }
    free(options);
    char *tidy = kb_log_tidy(kb_text_string(&log), source->text);
    kb_text_printf(&binary->log, "%s", tidy);
    free(tidy);
    kb_text_free(&log);
    if (error == 0 || error == COMPILATION_ERROR)
        return error ? KB_BUILD_FAILED : KB_OK;
    return kb_fail(KB_DEVICE_ERROR, "NVRTC failed with %s\n%s", nvrtc.GetErrorString(error),
                   kb_text_string(&binary->log));
}

typedef struct {
    unsigned line;
    bool is_lack; /* of the host's library, where nvcc might have found the name */
    kb_phrase text;
} first_error;

static first_error first_error_of(const kb_cuda_binary *binary)
{
    kb_log log = kb_log_parse(kb_text_string(&binary->log));
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR);
    first_error found = {0};
    if (error) {
        found.line = error->line;
        found.is_lack = strstr(error->message, "namespace \"std\" has no member") ||
                        (strstr(error->message, "\"::\"") && strstr(error->quoted, "thrust::"));
        found.text = kb_say("%s:%u: NVRTC has only part of the host's libraries: %s", error->file,
                            error->line, error->message);
    }
    kb_log_free(&log);
    return found;
}

static kb_status try_each_way(const kb_cuda_source *source, const option_list *options,
                              kb_cuda_binary *binary)
{
    kb_status status = KB_BUILD_FAILED;
    for (attempt way = AS_IT_IS; way <= WITH_NEWER_CXX && status == KB_BUILD_FAILED; way++) {
        kb_cuda_binary next = {0};
        status = run_nvrtc(source, options, way, &next);
        bool is_no_further = way == WITH_NEWER_CXX && status == KB_BUILD_FAILED &&
                             first_error_of(&next).line <= first_error_of(binary).line;
        kb_cuda_binary_free(is_no_further ? &next : binary);
        if (!is_no_further)
            *binary = next;
    }
    first_error error = first_error_of(binary);
    return status == KB_BUILD_FAILED && error.is_lack
               ? kb_fail(KB_UNSUPPORTED, "%s", error.text.text)
               : status;
}

static bool make_key(const kb_cuda_source *source, const option_list *options, kb_text *key)
{
    kb_text_printf(key, "cuda 2\nnvrtc %d.%d\n", toolkit.major, toolkit.minor);
    for (size_t i = 0; i < options->count; i++)
        kb_text_printf(key, "%s\n", options->items[i]);
    for (size_t i = 0; i < kb_cuda_header_count; i++)
        kb_text_printf(key, "%s\n%s", kb_cuda_headers[i].name, kb_cuda_headers[i].text);
    return kb_cache_key_source(key, source->text, source->include_dir);
}

/* An entry is the log and the PTX, each ending in NUL, then the CUBIN. */
static void store(const kb_text *key, const kb_cuda_binary *binary)
{
    kb_text entry = {0};
    kb_text_printf(&entry, "%s%c%s%c", kb_text_string(&binary->log), 0,
                   kb_text_string(&binary->ptx), 0);
    kb_text_append(&entry, binary->cubin.data, binary->cubin.length);
    kb_cache_put(key, entry.data, entry.length);
    kb_text_free(&entry);
}

static bool restore(const kb_text *key, kb_cuda_binary *binary)
{
    kb_text entry = {0};
    bool found = kb_cache_get(key, &entry);
    size_t ptx = found ? strlen(kb_text_string(&entry)) + 1 : 0;
    size_t cubin = ptx < entry.length ? ptx + strlen(entry.data + ptx) + 1 : SIZE_MAX;
    found = found && cubin <= entry.length;
    if (found) {
        kb_text_printf(&binary->log, "%s", entry.data);
        kb_text_printf(&binary->ptx, "%s", entry.data + ptx);
        kb_text_append(&binary->cubin, entry.data + cubin, entry.length - cubin);
    }
    kb_text_free(&entry);
    return found;
}

kb_status kb_cuda_compile(const kb_cuda_source *source, bool ptx_only, kb_cuda_binary *binary)
{
    *binary = (kb_cuda_binary){0};
    if (kb_nvrtc_load())
        return kb_fail(KB_NO_DEVICE, "%s", kb_nvrtc_load());
    unsigned architecture = known_architecture(source->architecture);
    if (architecture == 0)
        return kb_fail(KB_NO_DEVICE,
                       "NVRTC %d.%d cannot compile for compute capability %u.%u; install an older "
                       "CUDA Toolkit, or use the opencl device",
                       toolkit.major, toolkit.minor, source->architecture / 10,
                       source->architecture % 10);

    option_list options =
        make_options(source, architecture, !ptx_only && architecture == source->architecture);
    kb_text key = {0};
    kb_status status = KB_OK;
    bool cacheable = make_key(source, &options, &key);
    if (!cacheable || !restore(&key, binary)) {
        status = try_each_way(source, &options, binary);
        if (status == KB_OK && cacheable)
            store(&key, binary);
    }
    kb_text_free(&key);
    for (size_t i = 0; i < options.count; i++)
        free(options.items[i]);
    free(options.items);
    return status;
}

void kb_cuda_binary_free(kb_cuda_binary *binary)
{
    kb_text_free(&binary->log);
    kb_text_free(&binary->ptx);
    kb_text_free(&binary->cubin);
}
