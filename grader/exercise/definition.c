/* One exercise, as its exercise.ini and README.md describe it. See docs/exercises.md. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "encoding/encoding.h"
#include "exercise/exercise.h"
#include "term/term.h"

enum { MAX_README_SIZE = 1 << 18, DEFAULT_POINTS = 10 };

static const char HINTS_HEADING[] = "\n## Hints\n";

static char *if_present(char *path)
{
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

kb_language language_named(const char *name)
{
    if (name && (strcasecmp(name, "cl") == 0 || strcasecmp(name, "opencl") == 0))
        return KB_OPENCL;
    if (name && (strcasecmp(name, "cu") == 0 || strcasecmp(name, "cuda") == 0))
        return KB_CUDA;
    return 0;
}

const char *exercise_extension(kb_language language)
{
    return language == KB_CUDA ? "cu" : "cl";
}

char *exercise_starter(const exercise *ex, const char *extension)
{
    return if_present(kb_format("%s/%s.%s", ex->dir, ex->name, extension));
}

char *exercise_solution(const exercise *ex, const char *extension)
{
    if (!ex->solution_dir)
        return NULL;
    return if_present(kb_format("%s/%s.%s", ex->solution_dir, ex->name, extension));
}

static bool has_starter(const exercise *ex, const char *extension)
{
    char *path = exercise_starter(ex, extension);
    bool found = path != NULL;
    free(path);
    return found;
}

/* NULL if nothing is. */
static const char *what_is_lacking(const exercise *ex)
{
    if (!ex->title)
        return "a title";
    if (!ex->function)
        return "a function";
    if (!ex->languages || !ex->edits)
        return "a language and a file to edit";
    if (ex->case_count == 0)
        return "a visible case";
    if (ex->speed_points > ex->points)
        return "at least as many points in all as for speed";
    bool has_smaller = ex->has_timeline || (*ex->smaller[0].name && *ex->smaller[1].name);
    if (ex->speed_points > 0 && !(*ex->full.name && has_smaller))
        return "full, medium and small sizes under [speed]";
    if (ex->is_program && ex->speed_points > 0)
        return "no [speed], since it is a whole program";
    if (ex->is_program && ex->languages == KB_CUDA)
        return has_starter(ex, "cl") || has_starter(ex, "c") ? "NAME.cu as its only starter" : NULL;
    if (!has_starter(ex, "c"))
        return "a host file, NAME.c";
    if (!ex->has_kernel && !(ex->edits & EDIT_KERNEL))
        return NULL;
    if (((ex->languages & KB_OPENCL) && !has_starter(ex, "cl")) ||
        ((ex->languages & KB_CUDA) && !has_starter(ex, "cu")))
        return "a starter kernel in each of its languages";
    return NULL;
}

/* Its starter says which API it is written in, and so what the learner edits. */
static void describe_program(exercise *ex)
{
    char *arguments = ex->function;
    ex->function = kb_format("int main(%s)", *arguments ? arguments : "void");
    free(arguments);
    bool is_cuda = has_starter(ex, "cu");
    ex->languages = is_cuda ? KB_CUDA : KB_OPENCL;
    ex->edits = is_cuda ? EDIT_KERNEL : EDIT_HOST | (ex->has_kernel ? ex->edits : 0);
    ex->accepts_host = !is_cuda;
    ex->sim_only |= is_cuda;
}

kb_status exercise_load(const char *tree, const char *chapter, const char *name, exercise *out)
{
    *out = (exercise){
        .name = kb_strdup(name),
        .chapter = kb_strdup(chapter),
        .tree = kb_strdup(tree),
        .dir = kb_format("%s/exercises/%s/%s", tree, chapter, name),
        .solution_dir = if_present(kb_format("%s/solutions/%s/%s", tree, chapter, name)),
        .is_core = true,
        .languages = KB_OPENCL | KB_CUDA,
        .edits = EDIT_KERNEL,
        .points = DEFAULT_POINTS,
    };
    char *visible = kb_format("%s/exercise.ini", out->dir);
    char *hidden =
        out->solution_dir ? if_present(kb_format("%s/hidden.ini", out->solution_dir)) : NULL;
    kb_status status = settings_read(visible, false, out);
    out->has_kernel = has_starter(out, "cl") || has_starter(out, "cu");
    if (out->is_program)
        describe_program(out);
    out->accepts_host |= (out->edits & EDIT_HOST) != 0;
    const char *lacking = status == KB_OK ? what_is_lacking(out) : NULL;
    if (lacking)
        status = kb_fail(KB_INVALID, "%s: the exercise needs %s", visible, lacking);
    if (status == KB_OK && hidden)
        status = settings_read(hidden, true, out);
    if (status != KB_OK)
        exercise_free(out);
    free(hidden);
    free(visible);
    return status;
}

void exercise_free(exercise *ex)
{
    free(ex->name);
    free(ex->chapter);
    free(ex->tree);
    free(ex->dir);
    free(ex->solution_dir);
    free(ex->title);
    free(ex->function);
    free(ex->helper);
    free(ex->packages);
    free(ex->missing_packages);
    free(ex->cases);
    *ex = (exercise){0};
}

static char *read_readme(const exercise *ex)
{
    kb_text text = {0};
    char *path = kb_format("%s/README.md", ex->dir);
    kb_status status = text_file_read(path, MAX_README_SIZE, &text);
    free(path);
    if (status == KB_OK)
        return kb_text_take(&text);
    kb_text_free(&text);
    return NULL;
}

char *exercise_in_words(const exercise *ex, char *text, unsigned languages)
{
    if (!text || !ex->reword || ((ex->languages & languages) != KB_CUDA))
        return text;
    char *reworded = in_cuda_words(text);
    free(text);
    return reworded;
}

kb_phrase exercise_title(const exercise *ex, unsigned languages)
{
    char *text = exercise_in_words(ex, kb_strdup(ex->title ? ex->title : ""), languages);
    kb_phrase title = kb_say("%s", text);
    free(text);
    return title;
}

char *exercise_task(const exercise *ex)
{
    char *readme = read_readme(ex);
    char *hints = readme ? strstr(readme, HINTS_HEADING) : NULL;
    if (hints)
        *hints = '\0';
    return readme;
}

char *exercise_hint(const exercise *ex, int number)
{
    char *readme = read_readme(ex);
    char *opening = kb_format("<summary>Hint %d</summary>", number);
    const char *start = readme ? strstr(readme, opening) : NULL;
    const char *end = start ? strstr(start, "</details>") : NULL;
    char *hint = NULL;
    if (end) {
        start += strlen(opening);
        start += strspn(start, "\n");
        while (end > start && end[-1] == '\n')
            end--;
        hint = kb_format("%.*s", (int)(end - start), start);
    }
    free(opening);
    free(readme);
    return hint;
}
