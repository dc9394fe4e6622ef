/* Gets a kernel's machine code from kb-lower, or from a cache, and makes it runnable. */
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "sim/native/runtime.h"

enum { MOST_IMAGES = 64, COMPILER_CPU_SECONDS = 20, COMPILER_MEMORY_MIB = 1024 };

/* Grids share their code as long as a thread's index fits an int, which makes it simpler. */
static uint32_t most_groups(size_t groups, size_t threads)
{
    size_t fitting = (size_t)INT32_MAX / threads;
    return groups <= fitting ? (uint32_t)fitting : UINT32_MAX;
}

static void write_request(const sim_launch *launch, native_target target, kb_text *out)
{
    const kb_launch_plan *plan = launch->plan;
    native_request request = {.target = target};
    for (int d = 0; d < 3; d++) {
        request.threads[d] = (uint32_t)plan->threads[d];
        request.global_offset[d] = (uint32_t)plan->extras.global_offset[d];
        request.most_groups[d] = most_groups(plan->groups[d], plan->threads[d]);
    }
    sim_kernel kernel = {.costed = *launch->code};
    kb_text_append(out, &request, sizeof request);
    sim_module_write(&(sim_module){&kernel, 1}, out);
}

static void discard(native_image *image)
{
    if (image->mapping)
        munmap(image->mapping, image->mapping_size);
    kb_text_free(&image->request);
    free(image);
}

void sim_native_free(sim_native_cache *cache)
{
    while (cache->newest) {
        native_image *image = cache->newest;
        cache->newest = image->older;
        discard(image);
    }
}

native_image *native_image_of(sim_native_cache *cache, const sim_launch *launch,
                              native_target target)
{
    kb_text request = {0};
    native_image **link = &cache->newest, *image = NULL;
    write_request(launch, target, &request);
    for (size_t count = 1; *link && !image; count++) {
        native_image *next = *link;
        bool is_it = next->request.length == request.length &&
                     memcmp(next->request.data, request.data, request.length) == 0;
        if (is_it || count == MOST_IMAGES)
            *link = next->older;
        else
            link = &next->older;
        if (is_it)
            image = next;
        else if (count == MOST_IMAGES)
            discard(next);
    }
    if (!image)
        image = kb_alloc(1, sizeof *image);
    kb_text_free(&image->request);
    image->request = request;
    image->older = cache->newest;
    return cache->newest = image;
}

static bool compile(const char *lower, const kb_text *request, kb_text *out)
{
    kb_process_result result = {0};
    kb_process_desc compiler = {
        .argv = (const char *[]){lower, "--native", NULL},
        .input = request->data,
        .input_size = request->length,
        .cpu_seconds = COMPILER_CPU_SECONDS,
        .memory_limit = (size_t)COMPILER_MEMORY_MIB << 20,
    };
    bool ok = kb_process_run(&compiler, &result) == KB_OK && result.exit_code == 0;
    if (ok)
        kb_text_append(out, result.output.data, result.output.length);
    else
        kb_fail(KB_UNSUPPORTED, "the kernel cannot be compiled to machine code (signal %d): %s",
                result.signal, kb_text_string(&result.errors));
    kb_process_result_free(&result);
    return ok;
}

/* The pages are never writable and executable at once. */
static bool map(native_image *image, const kb_text *bytes)
{
    size_t size = bytes->length - KB_MIN(bytes->length, sizeof image->header);
    char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code != MAP_FAILED) {
        image->mapping = memcpy(code, bytes->data + sizeof image->header, size);
        image->mapping_size = size;
        memcpy(&image->header, bytes->data, sizeof image->header);
        __builtin___clear_cache(code, code + size);
    }
    if (code == MAP_FAILED || mprotect(code, size, PROT_READ | PROT_EXEC) != 0) {
        kb_fail(KB_UNSUPPORTED, "this system does not let a program run code that it has made");
        return false;
    }
    code += image->header.entry;
    memcpy((void *)&image->entry, (const void *)&code, sizeof code);
    return true;
}

bool native_image_load(native_image *image, bool may_use_disk)
{
    char *lower = kb_sim_find_lower();
    kb_text key = {0}, bytes = {0};
    struct stat file = {0};
    if (lower && stat(lower, &file) == 0) {
        kb_text_printf(&key, "%s --native %lld %lld.%ld\n", lower, (long long)file.st_size,
                       (long long)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
        kb_text_append(&key, image->request.data, image->request.length);
    }
    bool is_cached = lower && may_use_disk && kb_cache_get(&key, &bytes);
    bool is_compiled = lower && !is_cached && compile(lower, &image->request, &bytes);
    if (is_compiled && may_use_disk)
        kb_cache_put(&key, bytes.data, bytes.length);
    image->is_refused = !(is_cached || is_compiled) || !map(image, &bytes);
    kb_text_free(&bytes);
    kb_text_free(&key);
    free(lower);
    return !image->is_refused;
}
