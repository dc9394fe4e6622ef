/* One check's private folder, and the native code that is built in it: the spec and the hosts. */
#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"
#include "diagnostic/diagnostic.h"
#include "exercise/exercise.h"
#include "judge/build/build.h"
#include "judge/judge.h"
#include "toolchain/toolchain.h"

#define COMPILER "cc"

static const confine_limits COMPILER_LIMITS = {
    .cpu_seconds = 10, .wall_seconds = 120, .memory = 1 << 30, .file_size = 64 << 20};

/* A course's own exercises may lie in a tree that has no headers. */
char *judge_headers_dir(const char *tools, const char *tree)
{
    char *folder = folder_above_holding(tools, "grader/include/judge/spec.h");
    return folder ? folder : kb_strdup(tree);
}

static void add_stamp(kb_text *key, const char *folder, const char *name)
{
    char *path = kb_format("%s/%s", folder, name);
    kb_cache_key_stamp(key, path);
    free(path);
}

/* With the headers beside it. */
static void add_source(kb_text *key, const char *path)
{
    kb_read_file(path, KB_MAX_SOURCE_SIZE, key);
    char *pattern = kb_format("%.*s/*.h", (int)(strrchr(path, '/') - path), path);
    glob_t headers = {0};
    if (glob(pattern, GLOB_ERR, NULL, &headers) == GLOB_ABORTED)
        kb_note_errno(path);
    for (size_t i = 0; i < headers.gl_pathc; i++)
        kb_read_file(headers.gl_pathv[i], KB_MAX_SOURCE_SIZE, key);
    globfree(&headers);
    free(pattern);
}

void build_dir_cache_key(const build_dir *build, const char *purpose, kb_text *key)
{
    kb_text_printf(key, "judge %s\n%s\n", purpose, build->function.text);
    add_stamp(key, "/proc/self", "exe");
    add_stamp(key, build->tools, "kb-device");
    add_stamp(key, build->tools, "kb-host.lib");
    add_stamp(key, build->tools, "kb-lower");
    char *spec = kb_format("%s/spec.c", build->exercise->dir);
    add_source(key, spec);
    free(spec);
}

static bool restore_program(const kb_text *key, const char *path)
{
    kb_text bytes = {0};
    bool restored = kb_cache_get(key, &bytes) &&
                    kb_write_file(path, bytes.data, bytes.length) == KB_OK &&
                    chmod(path, 0755) == 0;
    kb_text_free(&bytes);
    return restored;
}

static void keep_program(const kb_text *key, const char *path)
{
    kb_text bytes = {0};
    if (kb_read_file(path, KB_CACHE_ENTRY_LIMIT, &bytes) == KB_OK)
        kb_cache_put(key, bytes.data, bytes.length);
    kb_text_free(&bytes);
}

bool build_dir_build_trusted(const build_dir *build, const char *what, const char *sources,
                             const char *const *flags, const char *output, decision *d)
{
    command_line line = {0};
    kb_text key = {0};
    build_dir_cache_key(build, what, &key);
    command_add_all(&line, (const char *[]){COMPILER, "-std=gnu11", "-Werror=implicit", NULL});
    char *list = kb_strdup(sources), *rest = NULL;
    for (const char *name = strtok_r(list, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        command_addf(&line, "%s/%s", build->exercise->dir, name);
        add_source(&key, line.words[line.count - 1]);
    }
    command_add_all(&line, flags);
    command_add_all(&line, (const char *[]){"-lm", "-o", output, NULL});
    kb_process_result run = {0};
    if (!restore_program(&key, output)) {
        if (kb_process_run(&(kb_process_desc){.argv = command_argv(&line)}, &run) != KB_OK)
            decide_not_checked(d, "%s", kb_last_error());
        else if (run.exit_code != 0)
            decide_not_checked(d, "the exercise's %s does not compile:\n%s", what,
                               kb_text_string(&run.errors));
        else if (chmod(output, 0755) == 0)
            keep_program(&key, output);
    }
    kb_process_result_free(&run);
    kb_text_free(&key);
    command_free(&line);
    free(list);
    return d->verdict == VERDICT_PASS;
}

static bool load_spec(build_dir *build, decision *d)
{
    char *path = kb_format("%s/spec.so", build->dir);
    char *grader = kb_format("-I%s/grader/include", build->headers);
    char *runtime = kb_format("-I%s/runtime/include", build->headers);
    const char *flags[] = {"-O2", "-Wall", "-fPIC", "-shared", grader, runtime, NULL};
    if (build_dir_build_trusted(build, "spec.c", "spec.c", flags, path, d) &&
        !(build->library = dlopen(path, RTLD_NOW)))
        decide_not_checked(d, "cannot load the exercise's spec: %s", dlerror());
    free(runtime);
    free(grader);
    free(path);
    if (!build->library)
        return false;
    *(void **)&build->spec.setup = dlsym(build->library, "spec_setup");
    *(void **)&build->spec.review = dlsym(build->library, "spec_review");
    return build->spec.setup || decide_not_checked(d, "the exercise's spec.c lacks spec_setup()");
}

bool build_dir_open(const exercise *ex, build_dir *out, decision *d)
{
    *out = (build_dir){.exercise = ex, .tools = kb_tools_dir()};
    out->headers = judge_headers_dir(out->tools, ex->tree);
    if (prototype_parse(ex->function, &out->function) != KB_OK)
        return decide_not_checked(d, "%s/exercise.ini: %s", ex->dir, kb_last_error());
    if (kb_make_temp_dir(&out->dir) != KB_OK)
        return decide_not_checked(d, "%s", kb_last_error());
    return load_spec(out, d);
}

void build_dir_close(build_dir *build)
{
    if (build->library)
        dlclose(build->library);
    if (build->dir)
        kb_remove_tree(build->dir);
    free(build->dir);
    free(build->tools);
    free(build->helper);
    free(build->headers);
    *build = (build_dir){0};
}

bool write_in_folder(const char *folder, const char *name, const void *bytes, size_t size,
                     decision *d)
{
    char *path = kb_format("%s/%s", folder, name);
    bool written = kb_write_file(path, bytes, size) == KB_OK;
    free(path);
    return written || decide_not_checked(d, "%s", kb_last_error());
}

char *build_dir_folder(build_dir *build, const source_file *file, decision *d)
{
    char *folder = kb_format("%s/%u", build->dir, ++build->folders_made);
    if (kb_make_dirs(folder) != KB_OK || chmod(folder, S_IRWXU) != 0)
        decide_not_checked(d, "%s", kb_last_error());
    else if (!file || !file->text ||
             write_in_folder(folder, file->name, file->text, strlen(file->text), d))
        return folder;
    free(folder);
    return NULL;
}

/* A compiler that could not open a header or write its output seems to find fault with the source.
 * A fault that is the source's comes again, in the same words. */
kb_status run_confined_compiler(const confine_desc *desc, confine_result *result)
{
    enum { MOST_TRIES = 3 };
    kb_status status = confine_run(desc, result);
    for (int tries = 1; status == KB_OK && result->exit_code != 0; tries++) {
        bool is_past_limit = result->end != CONFINE_EXITED && result->end != CONFINE_SIGNALED;
        if (is_past_limit || tries == MOST_TRIES)
            break;
        if (!confine_has_headroom(desc->scratch))
            return KB_NO_MEMORY;
        confine_result earlier = *result;
        status = confine_run(desc, result);
        bool is_repeated =
            strcmp(kb_text_string(&earlier.errors), kb_text_string(&result->errors)) == 0;
        confine_result_free(&earlier);
        if (is_repeated)
            break;
    }
    return status;
}

/* Makes `host` from `source` in the folder. Free the result either way. */
static kb_status run_compiler(const build_dir *build, const char *folder, const char *source,
                              bool sanitize, confine_result *result)
{
    const exercise *ex = build->exercise;
    char *include = kb_format("%s/runtime/include", build->headers);
    char *library = kb_format("%s/kb-host.lib", build->tools);
    /* With DWARF 5, addr2line puts the lines of an included file down to the includer. */
    /* clang-format off */
    const char *argv[] = {
        COMPILER, "-std=gnu11", "-gdwarf-4", "-O0", "-no-pie", "-Wall", "-Wno-unused-function",
        "-Werror=implicit", "-Werror=incompatible-pointer-types", "-Werror=int-conversion",
        "-Werror=return-type", "-fsanitize-undefined-trap-on-error",
        sanitize ? "-fsanitize=address,bounds" : "-fno-sanitize=address",
        "-Dmain=kb_learner_main", "-I", include, "-I", ex->dir, source, library,
        "-lm", "-ldl", "-lpthread", "-o", "host", NULL,
    };
    /* clang-format on */
    confine_desc desc = {
        .argv = argv,
        .scratch = folder,
        .readable = (const char *[]){include, ex->dir, library, NULL},
        .hidden = (const char *[]){ex->solution_dir, NULL},
        .may_spawn = true,
        .limits = COMPILER_LIMITS,
    };
    kb_status status = run_confined_compiler(&desc, result);
    free(library);
    free(include);
    return status;
}

/* Whether this machine can build a host at all, so that a failure is the learner's. */
static bool toolchain_works(const build_dir *build, const char *folder, bool sanitize)
{
    confine_result run = {0};
    static const char empty[] = "void kb_host_call(void) {}\n";
    decision trouble = {0};
    bool works = write_in_folder(folder, "probe.c", empty, strlen(empty), &trouble) &&
                 run_compiler(build, folder, "probe.c", sanitize, &run) == KB_OK &&
                 run.exit_code == 0;
    decision_free(&trouble);
    confine_result_free(&run);
    return works;
}

bool build_dir_runs_hosts(build_dir *build, const submission *s)
{
    decision trouble = {0};
    char *folder = build_dir_folder(build, NULL, &trouble);
    decision_free(&trouble);
    if (!folder)
        return false;
    char *program = kb_format("%s/host", folder);
    confine_desc desc = {
        .argv = (const char *[]){program, NULL}, .scratch = folder, .limits = COMPILER_LIMITS};
    confine_result run = {0};
    bool runs = toolchain_works(build, folder, s->sanitized) && chmod(program, 0755) == 0 &&
                confine_run(&desc, &run) == KB_OK && run.exit_code == 0;
    confine_result_free(&run);
    free(program);
    free(folder);
    return runs;
}

/* Whether the trouble starts in our call of the learner's function, and not in their file. */
static bool fails_in_caller(const char *text)
{
    kb_log log = kb_log_parse(text);
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR);
    bool found = false;
    for (const kb_log_entry *e = log.entries; error && e <= error; e++)
        found |= strcmp(basename(e->file), PROTOTYPE_CALLER_FILE) == 0;
    kb_log_free(&log);
    return found;
}

static void explain_host_errors(const build_dir *build, const submission *s,
                                const confine_result *run, decision *d)
{
    const char *log = kb_text_string(&run->errors);
    if (run->end == CONFINE_TIMEOUT || run->end == CONFINE_MEMORY) {
        decide_compile_errors(s, &s->host, "the compiler ran out of time or memory", d);
    } else if (fails_in_caller(log)) {
        decide(d, VERDICT_COMPILE_ERROR, KB_FINDING_SIGNATURE,
               "%s must define exactly this function: %s", s->host.shown, build->function.text);
        point_at(d, &s->host, 0);
    } else {
        decide_compile_errors(s, &s->host, log, d);
    }
}

static bool compile_host(const build_dir *build, submission *s, const char *folder,
                         judge_result *result, decision *d)
{
    confine_result run = {0};
    if (run_compiler(build, folder, "caller.c", s->sanitized, &run) != KB_OK) {
        decide_not_checked(d, "%s", kb_last_error());
    } else if (run.exit_code == 0) {
        (void)!chmod(s->host_program, 0755); /* a confined linker cannot */
        if (result)
            add_compiler_warnings(s, kb_text_string(&run.errors), result);
    } else if (s->own_host && toolchain_works(build, folder, s->sanitized)) {
        explain_host_errors(build, s, &run, d);
    } else if (s->sanitized) {
        s->sanitized = false;
        compile_host(build, s, folder, result, d);
    } else {
        decide_not_checked(d, "cannot build the host program:\n%s", kb_text_string(&run.errors));
    }
    confine_result_free(&run);
    return d->verdict == VERDICT_PASS;
}

bool build_dir_build_host(build_dir *build, submission *s, judge_result *result, decision *d)
{
    if (build->exercise->is_program)
        return program_build(build, s, result, d);
    char *folder = build_dir_folder(build, &s->host, d);
    if (!folder)
        return false;
    s->host_program = kb_format("%s/host", folder);
    s->sanitized = s->own_host;
    kb_text key = {0}, caller = {0};
    build_dir_cache_key(build, "host", &key);
    kb_text_printf(&key, "%s", s->host.text);
    prototype_write_caller(&build->function, s->host.name, &caller);
    bool is_cached = !s->own_host && restore_program(&key, s->host_program);
    if (!is_cached && write_in_folder(folder, "caller.c", caller.data, caller.length, d) &&
        compile_host(build, s, folder, result, d) && !s->own_host)
        keep_program(&key, s->host_program);
    kb_text_free(&caller);
    kb_text_free(&key);
    free(folder);
    return d->verdict == VERDICT_PASS;
}
