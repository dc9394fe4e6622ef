#include "judge/build/build_dir.h"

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
#include "judge/build/compiler_log.h"
#include "judge/build/program_build.h"
#include "judge/judge.h"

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
    struct stat about = {0};
    stat(path, &about);
    kb_text_printf(key, "%s %lld %lld.%ld\n", path, (long long)about.st_size,
                   (long long)about.st_mtim.tv_sec, about.st_mtim.tv_nsec);
    free(path);
}

/* With the headers beside it. */
static void add_source(kb_text *key, const char *path)
{
    kb_read_file(path, KB_MAX_SOURCE_SIZE, key);
    char *pattern = kb_format("%.*s/*.h", (int)(strrchr(path, '/') - path), path);
    glob_t headers = {0};
    glob(pattern, 0, NULL, &headers);
    for (size_t i = 0; i < headers.gl_pathc; i++)
        kb_read_file(headers.gl_pathv[i], KB_MAX_SOURCE_SIZE, key);
    globfree(&headers);
    free(pattern);
}

void build_dir_cache_key(const build_dir *builds, const char *purpose, kb_text *key)
{
    kb_text_printf(key, "judge %s\n%s\n", purpose, builds->function.text);
    add_stamp(key, "/proc/self", "exe");
    add_stamp(key, builds->tools, "kb-device");
    add_stamp(key, builds->tools, "kb-host.lib");
    add_stamp(key, builds->tools, "kb-lower");
    char *spec = kb_format("%s/spec.c", builds->exercise->dir);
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

static bool compile_trusted(const char *const *argv, const char *what, decision *r)
{
    kb_process_result run = {0};
    if (kb_process_run(&(kb_process_desc){.argv = argv}, &run) != KB_OK)
        decide_not_checked(r, "%s", kb_last_error());
    else if (run.exit_code != 0)
        decide_not_checked(r, "the exercise's %s does not compile:\n%s", what,
                           kb_text_string(&run.errors));
    kb_process_result_free(&run);
    return r->verdict == VERDICT_PASS;
}

static bool compile_spec(const build_dir *builds, const char *library, decision *r)
{
    char *source = kb_format("%s/spec.c", builds->exercise->dir);
    char *grader = kb_format("-I%s/grader/include", builds->headers);
    char *runtime = kb_format("-I%s/runtime/include", builds->headers);
    const char *argv[] = {COMPILER, "-std=gnu11", "-O2",  "-Wall", "-Werror=implicit",
                          "-fPIC",  "-shared",    grader, runtime, source,
                          "-o",     library,      "-lm",  NULL};
    compile_trusted(argv, "spec.c", r);
    free(runtime);
    free(grader);
    free(source);
    return r->verdict == VERDICT_PASS;
}

bool build_dir_build_trusted(const build_dir *builds, const char *const *sources,
                             const char *program, decision *r)
{
    const char *const start[] = {COMPILER, "-std=gnu11", "-O1", "-Werror=implicit", "-o", program};
    const char *const end[] = {"-lm", "-ldl", NULL};
    const char **argv = NULL;
    size_t count = 0;
    kb_text key = {0};
    build_dir_cache_key(builds, "helper", &key);
    for (size_t i = 0; i < KB_COUNT(start); i++)
        *KB_PUSH(argv, count) = start[i];
    for (; *sources; sources++) {
        *KB_PUSH(argv, count) = *sources;
        add_source(&key, *sources);
    }
    for (size_t i = 0; i < KB_COUNT(end); i++)
        *KB_PUSH(argv, count) = end[i];
    if (!restore_program(&key, program) && compile_trusted(argv, "helper", r) &&
        chmod(program, 0755) == 0)
        keep_program(&key, program);
    kb_text_free(&key);
    free(argv);
    return r->verdict == VERDICT_PASS;
}

static bool load_spec(build_dir *builds, decision *r)
{
    char *path = kb_format("%s/spec.so", builds->dir);
    kb_text key = {0};
    build_dir_cache_key(builds, "spec", &key);
    if (!restore_program(&key, path) && compile_spec(builds, path, r))
        keep_program(&key, path);
    kb_text_free(&key);
    if (r->verdict == VERDICT_PASS && !(builds->library = dlopen(path, RTLD_NOW)))
        decide_not_checked(r, "cannot load the exercise's spec: %s", dlerror());
    free(path);
    if (!builds->library)
        return false;
    *(void **)&builds->spec.setup = dlsym(builds->library, "spec_setup");
    *(void **)&builds->spec.review = dlsym(builds->library, "spec_review");
    return builds->spec.setup || decide_not_checked(r, "the exercise's spec.c lacks spec_setup()");
}

bool build_dir_open(const exercise *ex, build_dir *out, decision *r)
{
    *out = (build_dir){.exercise = ex, .tools = kb_tools_dir()};
    out->headers = judge_headers_dir(out->tools, ex->tree);
    if (prototype_parse(ex->function, &out->function) != KB_OK)
        return decide_not_checked(r, "%s/exercise.ini: %s", ex->dir, kb_last_error());
    if (kb_make_temp_dir(&out->dir) != KB_OK)
        return decide_not_checked(r, "%s", kb_last_error());
    return load_spec(out, r);
}

void build_dir_close(build_dir *builds)
{
    if (builds->library)
        dlclose(builds->library);
    if (builds->dir)
        kb_remove_tree(builds->dir);
    free(builds->dir);
    free(builds->tools);
    free(builds->helper);
    free(builds->headers);
    *builds = (build_dir){0};
}

static kb_status write_into(const char *folder, const char *name, const char *text)
{
    char *path = kb_format("%s/%s", folder, name);
    kb_status status = kb_write_file(path, text, strlen(text));
    free(path);
    return status;
}

char *build_dir_folder(build_dir *builds, const source_file *file, decision *r)
{
    char *folder = kb_format("%s/%u", builds->dir, ++builds->folders_made);
    if (kb_make_dirs(folder) == KB_OK && chmod(folder, S_IRWXU) == 0 &&
        (!file || !file->text || write_into(folder, file->name, file->text) == KB_OK))
        return folder;
    decide_not_checked(r, "%s", kb_last_error());
    free(folder);
    return NULL;
}

/* Makes `host` from `source` in the folder. Free the result either way. */
static kb_status run_compiler(const build_dir *builds, const char *folder, const char *source,
                              bool sanitize, confine_result *result)
{
    const exercise *ex = builds->exercise;
    char *include = kb_format("%s/runtime/include", builds->headers);
    char *library = kb_format("%s/kb-host.lib", builds->tools);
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
    kb_status status = confine_run(&desc, result);
    free(library);
    free(include);
    return status;
}

/* Whether this machine can build a host at all, so that a failure is the learner's. */
static bool toolchain_works(const build_dir *builds, const char *folder, bool sanitize)
{
    confine_result run = {0};
    bool works = write_into(folder, "probe.c", "void kb_host_call(void) {}\n") == KB_OK &&
                 run_compiler(builds, folder, "probe.c", sanitize, &run) == KB_OK &&
                 run.exit_code == 0;
    confine_result_free(&run);
    return works;
}

bool build_dir_runs_hosts(build_dir *builds, const submission *s)
{
    decision trouble = {0};
    char *folder = build_dir_folder(builds, NULL, &trouble);
    decision_free(&trouble);
    if (!folder)
        return false;
    char *program = kb_format("%s/host", folder);
    confine_desc desc = {
        .argv = (const char *[]){program, NULL}, .scratch = folder, .limits = COMPILER_LIMITS};
    confine_result run = {0};
    bool runs = toolchain_works(builds, folder, s->sanitized) && chmod(program, 0755) == 0 &&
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

static void explain_host_errors(const build_dir *builds, const submission *s,
                                const confine_result *run, decision *r)
{
    const char *log = kb_text_string(&run->errors);
    if (run->end == CONFINE_TIMEOUT || run->end == CONFINE_MEMORY) {
        rule_compile_errors(s, &s->host, "the compiler ran out of time or memory", r);
    } else if (fails_in_caller(log)) {
        decide(r, VERDICT_COMPILE_ERROR, KB_FINDING_SIGNATURE,
               "%s must define exactly this function: %s", s->host.shown, builds->function.text);
        finding_add_place(decision_latest(r), &s->host, 0, 0, NULL);
    } else {
        rule_compile_errors(s, &s->host, log, r);
    }
}

static bool compile_host(const build_dir *builds, submission *s, const char *folder,
                         judge_result *result, decision *r)
{
    confine_result run = {0};
    if (run_compiler(builds, folder, "caller.c", s->sanitized, &run) != KB_OK) {
        decide_not_checked(r, "%s", kb_last_error());
    } else if (run.exit_code == 0) {
        (void)!chmod(s->host_program, 0755); /* a confined linker cannot */
        if (result)
            add_compiler_warnings(s, kb_text_string(&run.errors), result);
    } else if (s->own_host && toolchain_works(builds, folder, s->sanitized)) {
        explain_host_errors(builds, s, &run, r);
    } else if (s->sanitized) {
        s->sanitized = false;
        compile_host(builds, s, folder, result, r);
    } else {
        decide_not_checked(r, "cannot build the host program:\n%s", kb_text_string(&run.errors));
    }
    confine_result_free(&run);
    return r->verdict == VERDICT_PASS;
}

bool build_dir_build_host(build_dir *builds, submission *s, judge_result *result, decision *r)
{
    if (builds->exercise->is_program)
        return program_build(builds, s, result, r);
    char *folder = build_dir_folder(builds, &s->host, r);
    if (!folder)
        return false;
    s->host_program = kb_format("%s/host", folder);
    s->sanitized = s->own_host;
    kb_text key = {0}, caller = {0};
    build_dir_cache_key(builds, "host", &key);
    kb_text_printf(&key, "%s", s->host.text);
    prototype_write_caller(&builds->function, s->host.name, &caller);
    if (s->own_host || !restore_program(&key, s->host_program)) {
        if (write_into(folder, "caller.c", caller.data) != KB_OK)
            decide_not_checked(r, "%s", kb_last_error());
        else if (compile_host(builds, s, folder, result, r) && !s->own_host)
            keep_program(&key, s->host_program);
    }
    kb_text_free(&caller);
    kb_text_free(&key);
    free(folder);
    return r->verdict == VERDICT_PASS;
}
