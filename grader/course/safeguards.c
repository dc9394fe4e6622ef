/* What must be in place before a stranger's code is graded. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/confine.h"
#include "course/course.h"

static void conceal_tree(const char *tree)
{
    char *solutions = kb_format("%s/solutions", tree);
    confine_conceal(tree);
    confine_conceal(solutions);
    free(solutions);
}

static void conceal_course(const course *c)
{
    char *cache = kb_cache_folder();
    confine_conceal(cache);
    free(cache);
    confine_conceal(getenv("TMPDIR"));
    confine_conceal(c->path);
    conceal_tree(c->all.tree);
    for (size_t i = 0; i < c->chosen.count; i++)
        conceal_tree(c->chosen.exercises[i].exercise->tree);
}

static void try_protections(const course *c)
{
    char *program_dir = kb_tools_dir();
    const char **tools = kb_alloc(c->chosen.count + 2, sizeof *tools);
    tools[0] = program_dir;
    for (size_t i = 0; i < c->chosen.count; i++)
        tools[i + 1] = c->chosen.exercises[i].exercise->dir;
    confine_become_strict(tools);
    free(tools);
    free(program_dir);
}

typedef struct {
    size_t count;
    char **paths;
} path_list;

/* What is not there yet is made for its owner alone. */
static void add_secret(path_list *list, const char *folder, const char *name)
{
    char *path = folder ? kb_format("%s%s", folder, name) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    for (size_t i = 0; real && i < list->count; i++)
        if (strcmp(list->paths[i], real) == 0) {
            free(real);
            real = NULL;
        }
    if (real)
        *KB_PUSH(list->paths, list->count) = real;
    free(path);
}

/* Compilers must read a tree's exercises, so the tree as a whole cannot be closed. */
static void add_secrets_of_tree(path_list *list, const char *tree)
{
    static const char *const names[] = {"/solutions", "/.git", "/build/book"};
    for (size_t i = 0; i < KB_COUNT(names); i++)
        add_secret(list, tree, names[i]);
}

static kb_status rely_on_modes(const course *c, const confinement_request *request)
{
    if (request->shows_seed)
        return kb_fail(KB_UNSUPPORTED, "any process can read a --seed; keep the seed in a file");
    char *cache = kb_cache_folder();
    if (cache && access(cache, F_OK) != 0 && kb_make_dirs(cache) == KB_OK)
        chmod(cache, S_IRWXU);
    path_list secrets = {0};
    add_secret(&secrets, cache, "");
    free(cache);
    for (size_t i = 0; i < KB_COUNT(request->secrets); i++)
        add_secret(&secrets, request->secrets[i], "");
    for (size_t i = 0; i < c->all.count; i++)
        add_secrets_of_tree(&secrets, c->all.exercises[i].tree);
    for (size_t i = 0; i < c->chosen.count; i++) { /* it may be a link to somewhere else */
        const exercise *ex = c->chosen.exercises[i].exercise;
        char *real = ex->solution_dir ? realpath(ex->solution_dir, NULL) : NULL;
        if (real && strcmp(real, ex->solution_dir) != 0)
            add_secret(&secrets, real, "");
        free(real);
    }
    *KB_PUSH(secrets.paths, secrets.count) = NULL;
    kb_status status = confine_rely_on_modes((const char *const *)secrets.paths);
    for (size_t i = 0; i < secrets.count; i++)
        free(secrets.paths[i]);
    free(secrets.paths);
    return status;
}

static kb_status refuse(unsigned missing, bool tried_modes)
{
    kb_text text = {0};
    for (unsigned bit = 1; bit & CONFINE_ALL; bit <<= 1)
        if (missing & bit)
            kb_text_printf(&text, "\nWithout \"%s\", %s", confine_protection_name(bit),
                           confine_protection_advice(bit));
    if (tried_modes)
        kb_text_printf(&text, "\nUnder root, files' modes can stand in for it, but %s",
                       kb_last_error());
    kb_fail(KB_UNSUPPORTED,
            "nothing was graded, because this machine cannot confine student code.%s\n"
            "--unconfined grades with the protections that there are, and records which.",
            text.data);
    kb_text_free(&text);
    return KB_UNSUPPORTED;
}

kb_status grading_confine(const course *c, const confinement_request *request)
{
    unsigned shortages = kb_shortages.count;
    conceal_course(c);
    for (size_t i = 0; i < KB_COUNT(request->secrets); i++)
        confine_conceal(request->secrets[i]);
    try_protections(c);
    bool tries_modes = confine_could_rely_on_modes();
    if (tries_modes)
        rely_on_modes(c, request);
    KB_TRY(kb_unless_short(shortages, KB_OK));
    unsigned missing = confine_lacking(confine_guaranteed());
    return !missing || request->unconfined ? KB_OK : refuse(missing, tries_modes);
}

const char *grading_confinement_note(void)
{
    if (!(confine_guaranteed() & CONFINE_FILE_MODES))
        return NULL;
    return "this machine has no Landlock. Student code runs as users of its own, to whom the "
           "solutions and the seed are closed; it can read whatever is open to all users.";
}
