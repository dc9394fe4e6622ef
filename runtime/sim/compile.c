/* Finds and runs kb-lower. */
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "sim/frontend/llvm/protocol.h"
#include "sim/program.h"
#include "sim/sim.h"

enum { LOWER_CPU_SECONDS = 20, LOWER_MEMORY_MIB = 2048 };

char *kb_sim_find_lower(void)
{
    const char *chosen = getenv("KB_LOWER");
    char *home = kb_tools_dir();
    char *path = chosen && *chosen ? kb_strdup(chosen) : kb_format("%s/kb-lower", home);
    free(home);
    if (access(path, X_OK) == 0)
        return path;
    kb_fail(KB_NO_DEVICE,
            "the simulator's compiler is missing (%s). It needs clang and LLVM 14 or "
            "later: `make start` installs them and builds it",
            path);
    free(path);
    return NULL;
}

const char *kb_sim_compiler(void)
{
    static char version[64];
    char *lower = kb_sim_find_lower();
    if (lower && version[0] == '\0') {
        const char *argv[] = {lower, "--version", NULL};
        kb_process_result result = {0};
        if (kb_process_run(&(kb_process_desc){.argv = argv}, &result) == KB_OK &&
            result.exit_code == 0)
            snprintf(version, sizeof version, "%s", kb_text_string(&result.output));
        else
            kb_fail(KB_NO_DEVICE, "the simulator's compiler (%s) does not start: %s", lower,
                    kb_text_string(&result.errors));
        kb_process_result_free(&result);
    }
    const char *found = lower && version[0] ? version : NULL;
    free(lower);
    return found;
}

/* Any rebuild of kb-lower, or of the built-ins that it links, retires the cached results. */
static void add_file_stamp(kb_text *key, int folder, const char *path)
{
    struct stat status = {0};
    fstatat(folder, path, &status, 0);
    kb_text_printf(key, "%s %lld %lld.%ld\n", path, (long long)status.st_size,
                   (long long)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

static void add_folder_stamps(kb_text *key, const char *lower, const char *name)
{
    const char *slash = strrchr(lower, '/');
    char *path = kb_format("%.*s%s", slash ? (int)(slash + 1 - lower) : 0, lower, name);
    DIR *folder = opendir(path);
    for (struct dirent *entry; folder && (entry = readdir(folder));)
        if (entry->d_name[0] != '.')
            add_file_stamp(key, dirfd(folder), entry->d_name);
    if (folder)
        closedir(folder);
    free(path);
}

static bool make_key(kb_text *key, char *const *argv, const kb_source *source)
{
    add_file_stamp(key, AT_FDCWD, argv[0]);
    add_folder_stamps(key, argv[0], "lang");
    add_folder_stamps(key, argv[0], "lang/cuda");
    for (size_t i = 1; argv[i]; i++)
        kb_text_append(key, argv[i], strlen(argv[i]) + 1);
    return kb_cache_key_source(key, source->text, source->include_dir);
}

static kb_phrase last_line(const char *log)
{
    size_t end = strlen(log) - (*log != '\0');
    const char *before = memrchr(log, '\n', end);
    const char *start = before ? before + 1 : log;
    return kb_say("%.*s", (int)(log + end - start), start);
}

static kb_status explain_failure(const kb_program *program, const kb_process_result *result)
{
    const char *log = kb_text_string(&result->errors);
    if (result->exit_code == LOWER_COMPILE_ERROR)
        return kb_fail(KB_BUILD_FAILED, "%s does not compile:\n%s", program->name, log);
    if (result->exit_code == LOWER_UNSUPPORTED)
        return kb_fail(KB_UNSUPPORTED, "%s", last_line(log).text);
    if (result->signal == SIGXCPU || kb_log_has(log, KB_LOG_OUT_OF_MEMORY))
        return kb_fail(KB_UNSUPPORTED,
                       "%s is too large for the simulator once its calls are inlined",
                       program->name);
    return kb_fail(KB_DEVICE_ERROR,
                   "the simulator's compiler failed on %s (status %d, signal %d):\n%s",
                   program->name, result->exit_code, result->signal, log);
}

/* A cache entry is the log, a NUL, and the bytecode. */
static kb_status run_lower(kb_program *program, char *const *argv, const kb_source *source,
                           kb_text *entry)
{
    kb_process_result result = {0};
    kb_process_desc lower = {
        .argv = (const char *const *)argv,
        .input = source->text,
        .input_size = strlen(source->text),
        .cpu_seconds = LOWER_CPU_SECONDS,
        .memory_limit = (size_t)LOWER_MEMORY_MIB << 20,
    };
    kb_status status = kb_process_run(&lower, &result) == KB_OK ? KB_OK : KB_DEVICE_ERROR;
    const char *log = kb_text_string(&result.errors);
    if (status == KB_OK && result.exit_code != LOWER_OK) {
        status = explain_failure(program, &result);
        program->log = kb_strdup(log);
    } else if (status == KB_OK) {
        kb_text_append(entry, log, strlen(log) + 1);
        kb_text_append(entry, kb_text_string(&result.output), result.output.length);
    }
    kb_process_result_free(&result);
    return status;
}

static bool read_entry(const kb_text *entry, sim_module *out)
{
    size_t start = KB_MIN(strlen(kb_text_string(entry)) + 1, entry->length);
    return sim_module_read(kb_text_string(entry) + start, entry->length - start, out);
}

static kb_status load_lowered(const char *path, sim_module *out)
{
    kb_text bytes = {0};
    kb_status status = kb_read_file(path, (size_t)LOWER_MEMORY_MIB << 20, &bytes);
    if (status == KB_OK && !sim_module_read(bytes.data, bytes.length, out))
        status = kb_fail(KB_DEVICE_ERROR, "%s: %s", path, kb_last_error());
    kb_text_free(&bytes);
    return status;
}

kb_status sim_compile(kb_program *program, const kb_source *source, sim_module *out)
{
    if (!source->text)
        return load_lowered(program->name, out);
    char *argv[KB_MAX_DEFINES + 6] = {kb_sim_find_lower()};
    size_t count = 1;
    if (!argv[0])
        return KB_NO_DEVICE;
    argv[count++] = kb_strdup(program->language == KB_CUDA ? "cu" : "cl");
    argv[count++] = kb_strdup(program->name);
    if (program->language == KB_CUDA)
        argv[count++] = kb_strdup(kb_sim_arch_flag().text);
    for (size_t i = 0; i < KB_MAX_DEFINES && source->defines[i]; i++)
        argv[count++] = kb_format("-D%s", source->defines[i]);
    if (source->include_dir)
        argv[count++] = kb_format("-I%s", source->include_dir);

    kb_text key = {0}, entry = {0};
    kb_status status = KB_OK;
    bool may_cache = make_key(&key, argv, source);
    if (!may_cache || !kb_cache_get(&key, &entry) || !read_entry(&entry, out)) {
        kb_text_free(&entry);
        status = run_lower(program, argv, source, &entry);
        if (status == KB_OK && !read_entry(&entry, out))
            status = kb_fail(KB_DEVICE_ERROR, "%s: %s; run make", argv[0], kb_last_error());
        if (status == KB_OK && may_cache)
            kb_cache_put(&key, entry.data, entry.length);
    }
    if (status == KB_OK)
        program->log = kb_strdup(entry.data);

    kb_text_free(&entry);
    kb_text_free(&key);
    for (size_t i = 0; i < count; i++)
        free(argv[i]);
    return status;
}
