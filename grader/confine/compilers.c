/* Where the compilers keep their files, if the system did not install them: under $HOME, say, or in
 * Spack, where each library has a folder of its own. The compilers themselves are asked. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/isolation.h"
#include "sim/sim.h"

typedef struct {
    char **paths; /* real ones; ends with NULL */
    size_t count;
} path_set;

static path_set files, programs;

static bool is_the_systems(const char *real)
{
    return kb_starts_with(real, "/usr/bin/") || kb_starts_with(real, "/usr/lib") ||
           kb_starts_with(real, "/usr/include/") || kb_starts_with(real, "/bin/") ||
           kb_starts_with(real, "/lib/") || kb_starts_with(real, "/lib64/");
}

static void add_path(path_set *set, const char *path)
{
    char *real = realpath(path, NULL);
    bool is_new = real && !is_the_systems(real);
    for (size_t i = 0; is_new && i < set->count; i++)
        is_new = strcmp(set->paths[i], real) != 0;
    if (!is_new) {
        free(real);
        return;
    }
    set->paths = kb_resize((void *)set->paths, set->count + 2, sizeof *set->paths);
    set->paths[set->count++] = real;
    set->paths[set->count] = NULL;
}

/* Both of its streams; malloc'd. */
static char *ask(const char *const *argv)
{
    kb_process_result run = {0};
    kb_process_run(&(kb_process_desc){.argv = argv}, &run);
    char *said = kb_format("%s%s", kb_text_string(&run.output), kb_text_string(&run.errors));
    kb_process_result_free(&run);
    return said;
}

/* Only the folders that an installation is made of, since its prefix may be $HOME itself. */
static void add_installation_of(const char *path)
{
    static const char *const parts[] = {"bin", "lib", "lib64", "libexec", "include"};
    const char *last = NULL;
    for (const char *at = path; (at = strchr(at, '/')); at++)
        if (kb_starts_with(at, "/bin/") || kb_starts_with(at, "/lib/") ||
            kb_starts_with(at, "/lib64/") || kb_starts_with(at, "/libexec/"))
            last = at;
    for (size_t i = 0; last && i < KB_COUNT(parts); i++) {
        char *folder = kb_format("%.*s/%s/", (int)(last - path), path, parts[i]);
        add_path(&files, folder);
        free(folder);
    }
}

static void add_program(const char *path)
{
    add_path(&files, path);
    add_path(&programs, path);
}

static void add_compilers_file(const char *path)
{
    char *real = path[0] == '/' ? realpath(path, NULL) : NULL;
    struct stat about;
    if (real && !is_the_systems(real) && stat(real, &about) == 0) {
        add_installation_of(real);
        if (S_ISREG(about.st_mode))
            add_program(real);
    }
    free(real);
}

/* -### prints each command on a line that starts with a space. clang quotes every word, and gcc
 * those that need it. */
static void add_files_of_commands(const char *compiler, const char *language)
{
    char *said = ask((const char *[]){compiler, "-###", "-x", language, "/dev/null", NULL});
    for (char *rest = said, *line; (line = strsep(&rest, "\n"));) {
        const char *settings = kb_after(line, "Configuration file: ");
        if (settings)
            add_path(&files, settings);
        for (char *word = *line == ' ' ? line : NULL; word;) {
            bool is_quoted = *word == '"';
            word += is_quoted;
            add_compilers_file(strsep(&word, is_quoted ? "\"" : " "));
        }
    }
    free(said);
}

/* ldd prints "name => PATH (address)". */
static void add_libraries_of(const char *program)
{
    char *said = ask((const char *[]){"ldd", program, NULL});
    for (char *at = said, *end; (at = strstr(at, "=> /")) && (end = strstr(at, " (0x"));) {
        *end = '\0';
        add_path(&files, at + strlen("=> "));
        at = end + 1;
    }
    free(said);
}

static void add_from_search_path(const char *name)
{
    const char *value = getenv("PATH");
    char *list = kb_strdup(value ? value : ""), *rest = list;
    bool is_found = false;
    for (const char *folder; !is_found && (folder = strsep(&rest, ":"));) {
        char *path = kb_format("%s/%s", folder, name);
        is_found = access(path, X_OK) == 0;
        if (is_found)
            add_compilers_file(path);
        free(path);
    }
    free(list);
}

static void find_files(void)
{
    static const char *const names[] = {"cc", "as", "ld", "addr2line"};
    char *lower = kb_sim_find_lower();
    char *clang = lower ? ask((const char *[]){lower, "--clang", NULL}) : kb_strdup("");
    for (size_t i = 0; i < KB_COUNT(names); i++)
        add_from_search_path(names[i]);
    if (strchr(clang, '/'))
        add_compilers_file(clang);
    else if (*clang)
        add_from_search_path(clang);

    if (programs.count > 0) {
        add_files_of_commands(clang, "c++");
        add_files_of_commands("cc", "c");
        char *linker = ask((const char *[]){"cc", "-print-prog-name=ld", NULL});
        linker[strcspn(linker, "\n")] = '\0';
        add_compilers_file(linker);
        free(linker);
        if (lower)
            add_program(lower);
    }
    for (size_t i = 0; i < programs.count; i++)
        if (access(programs.paths[i], X_OK) == 0)
            add_libraries_of(programs.paths[i]);
    free(clang);
    free(lower);
}

const char *const *compilers_files(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_files);
    return (const char *const *)files.paths;
}
