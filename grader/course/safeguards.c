/* What must be in place before a stranger's code is graded. */
#include <stdlib.h>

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

static unsigned try_protections(const course *c)
{
    char *program_dir = kb_tools_dir();
    const char **tools = kb_alloc(c->chosen.count + 2, sizeof *tools);
    tools[0] = program_dir;
    for (size_t i = 0; i < c->chosen.count; i++)
        tools[i + 1] = c->chosen.exercises[i].exercise->dir;
    unsigned held = confine_become_strict(tools);
    free(tools);
    free(program_dir);
    return held;
}

kb_status grading_confine(const course *c, bool unconfined)
{
    conceal_course(c);
    unsigned missing = CONFINE_ALL & ~try_protections(c);
    if (!missing || unconfined)
        return KB_OK;
    kb_text text = {0};
    for (unsigned bit = 1; bit & CONFINE_ALL; bit <<= 1)
        if (missing & bit)
            kb_text_printf(&text, "\nWithout \"%s\", %s", confine_protection_name(bit),
                           confine_protection_advice(bit));
    kb_fail(KB_UNSUPPORTED,
            "nothing was graded, because this machine cannot confine student code.%s\n"
            "--unconfined grades with the protections that there are, and records which.",
            text.data);
    kb_text_free(&text);
    return KB_UNSUPPORTED;
}
