
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "judge/judge.h"
#include "publish/parts.h"

/* A solution may repeat a file that the exercise gives complete. */
static bool is_given(const exercise *ex, const char *name)
{
    if (kb_ends_with(name, ".c"))
        return !(ex->edits & EDIT_HOST);
    return (kb_ends_with(name, ".cl") || kb_ends_with(name, ".cu")) && !(ex->edits & EDIT_KERNEL);
}

/* Catches a starter that was solved in place, and a stray copy or link. */
static void refuse_secrets(draft *s, const char *dir, const exercise *ex)
{
    file_list shown = {0}, secrets = {0};
    if (ex->solution_dir && draft_try(s, file_list_read(dir, NULL, &shown)))
        draft_try(s, file_list_read(ex->solution_dir, is_litter, &secrets));
    for (size_t i = 0; i < shown.count * secrets.count; i++) {
        const char *name = shown.names[i / secrets.count], *twin = secrets.names[i % secrets.count];
        char *path = kb_format("%s/%s", dir, name);
        char *secret = kb_format("%s/%s", ex->solution_dir, twin);
        if (!is_given(ex, twin) && source_files_match(path, secret))
            draft_try(s, kb_fail(KB_INVALID,
                                 "%s of %s is the same as %s, which students must "
                                 "not get; restore or remove it",
                                 name, ex->dir, secret));
        free(secret);
        free(path);
    }
    file_list_free(&secrets);
    file_list_free(&shown);
}

/* Appends to one of the exercise's files, or puts the text under its first line. */
static void amend(draft *s, const char *dir, const char *name, const char *more, bool at_top)
{
    char *path = kb_format("%s/%s", dir, name);
    kb_text text = {0}, amended = {0};
    if (s->status == KB_OK && kb_read_file(path, DRAFT_LARGEST_FILE, &text) == KB_OK) {
        const char *old = kb_text_string(&text);
        size_t split = at_top ? strcspn(old, "\n") : text.length;
        kb_text_printf(&amended, "%.*s%s%s", (int)split, old, more, old + split);
        draft_try(s, write_with_mode(path, &amended));
    }
    kb_text_free(&amended);
    kb_text_free(&text);
    free(path);
}

/* A later line of exercise.ini overrides an earlier one. */
static void store_rules(draft *s, const char *dir, const assigned_exercise *assigned)
{
    kb_text rules = {0};
    kb_text_printf(&rules,
                   "\n; As this assignment sets them.\n[exercise]\npoints = %.10g\n"
                   "languages =%s%s\n\n[speed]\npoints = %.10g\n",
                   assigned->points, assigned->languages & KB_OPENCL ? " cl" : "",
                   assigned->languages & KB_CUDA ? " cu" : "", assigned->speed_points);
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++) {
        double microseconds;
        if (s->status == KB_OK && assigned->speed_points > 0 && (assigned->languages & language) &&
            draft_try(s, judge_reference_time(assigned->exercise, language, &microseconds)))
            kb_text_printf(&rules, "reference_%s = %.17g\n", exercise_extension(language),
                           microseconds);
    }
    amend(s, dir, "exercise.ini", rules.data, false);
    kb_text_free(&rules);
}

/* The task's own text gives the book's points and languages. */
static void note_changes(draft *s, const char *dir, const assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    kb_text note = {0};
    if (assigned->points != ex->points || assigned->speed_points != ex->speed_points) {
        kb_text_printf(&note, "\n\n> In this assignment it is worth %.10g points",
                       assigned->points);
        if (ex->speed_points > 0)
            kb_text_printf(&note, ", %.10g of them for speed", assigned->speed_points);
        kb_text_printf(&note, ", whatever is said below.");
    }
    if (assigned->languages != ex->languages && ex->has_kernel)
        kb_text_printf(&note, "\n\n> This assignment accepts only %s.",
                       assigned->languages == KB_CUDA ? "CUDA" : "OpenCL");
    amend(s, dir, "README.md", kb_text_string(&note), true);
    kb_text_free(&note);
}

/* Where only CUDA is accepted, the file itself is in CUDA's words, for those who open it. */
static void reword_task(draft *s, const char *dir, const assigned_exercise *assigned)
{
    char *path = kb_format("%s/README.md", dir);
    kb_text text = {0};
    if (s->status == KB_OK && kb_read_file(path, DRAFT_LARGEST_FILE, &text) == KB_OK) {
        char *task =
            exercise_in_words(assigned->exercise, kb_text_take(&text), assigned->languages);
        draft_try(s, write_with_mode(path, &(kb_text){.data = task, .length = strlen(task)}));
        free(task);
    }
    kb_text_free(&text);
    free(path);
}

static void hand_out(draft *s, const char *folder, const assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    char *inner = kb_format("%s/exercises/%s/%s", folder, ex->chapter, ex->name);
    char *dir = kb_format("%s/%s", s->dir, inner);
    copy_exercise(s, inner, ex);
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++) {
        char *starter = kb_format("%s/%s.%s", dir, ex->name, exercise_extension(language));
        if (!(assigned->languages & language))
            unlink(starter);
        free(starter);
    }
    refuse_secrets(s, dir, ex);
    store_rules(s, dir, assigned);
    reword_task(s, dir, assigned);
    note_changes(s, dir, assigned);
    free(dir);
    free(inner);
}

static void write_row(kb_text *out, const assigned_exercise *assigned)
{
    const exercise *ex = assigned->exercise;
    kb_text_printf(out, "| `%s` | %s | ", ex->name, exercise_title(ex, assigned->languages).text);
    if ((ex->edits & EDIT_KERNEL) && (assigned->languages & KB_OPENCL))
        kb_text_printf(out, "`%s.cl`%s", ex->name, assigned->languages & KB_CUDA ? " or " : "");
    if ((ex->edits & EDIT_KERNEL) && (assigned->languages & KB_CUDA))
        kb_text_printf(out, "`%s.cu`", ex->name);
    if (ex->edits & EDIT_HOST)
        kb_text_printf(out, "%s`%s.c`", ex->edits & EDIT_KERNEL ? ", and " : "", ex->name);
    kb_text_printf(out, " | %.10g | %.10g |\n", assigned->points, assigned->speed_points);
}

static void write_deadline(kb_text *out, const assignment *a, const char *time_zone)
{
    kb_text_printf(out, "\n\n**Due %s.**", moment_describe(a->deadline, time_zone).text);
    if (a->late.grace > 0)
        kb_text_printf(out, " Up to %s after that counts as on time.",
                       duration_describe(a->late.grace).text);
    if (a->late.share > 0 || a->late.points > 0)
        kb_text_printf(out, " Late work loses %s%s.", late_rule_describe(&a->late).text,
                       a->late.period > 0 ? " begun" : "");
    if (a->late.limit > 0)
        kb_text_printf(out, " Work that is over %s late earns nothing.",
                       duration_describe(a->late.limit).text);
}

/* The exercises and the deadline, as malloc'd Markdown. */
static char *assignment_summary(const course *c)
{
    const assignment *a = &c->chosen;
    kb_text out = {0};
    kb_text_printf(&out, "| exercise | task | you write | points | of those, for speed |\n"
                         "|---|---|---|---|---|\n");
    bool has_credit = false;
    for (size_t i = 0; i < a->count; i++) {
        write_row(&out, &a->exercises[i]);
        has_credit |= a->exercises[i].credit_count > 0;
    }
    size_t parts = a->is_narrowed ? 0 : a->part_count;
    for (size_t i = 0; i < parts; i++)
        kb_text_printf(&out, "| %s | marked by hand | | %.10g | |\n", a->parts[i].name,
                       a->parts[i].points);
    kb_text_printf(&out, "\nThat is %.10g points in all.%s", parts ? a->whole_points : a->points,
                   has_credit ? " An answer that passes only some cases may earn partial "
                                "credit, which `make check` does not show."
                              : "");
    if (a->has_deadline)
        write_deadline(&out, a, c->time_zone);
    return kb_text_take(&out);
}

void draft_handout(draft *s, const char *folder, const course *c, const char *submitting)
{
    const assignment *a = &c->chosen;
    copy_checker(s, folder, HANDOUT_MAKEFILE);
    kb_text names = {0};
    for (size_t i = 0; i < a->count; i++) {
        hand_out(s, folder, &a->exercises[i]);
        kb_text_printf(&names, "%s%s", i ? "," : "", a->exercises[i].exercise->name);
    }
    char *summary = assignment_summary(c);
    const exercise *first = a->exercises[0].exercise;
    if (!submitting)
        submitting =
            "`make submit` checks every exercise and writes `submission.zip`, even if some "
            "still fail. Hand that file in.";
    const char *fields[] = {"@EXERCISES@",  names.data,     "@FIRST@",  first->name, "@CHAPTER@",
                            first->chapter, "@SUBMITTING@", submitting, "@SUMMARY@", summary,
                            "@TITLE@",      a->title,       NULL};
    draft_template(s, folder, "Makefile", "handout/Makefile", fields);
    draft_template(s, folder, "README.md", "handout/README.md", fields);
    draft_print(s, folder, ".gitignore", "/build/\n/submission.zip\n");
    free(summary);
    kb_text_free(&names);
}

/* Its one folder is named after it. */
static void pack_as_zip(draft *s, const char *path)
{
    const char *name = basename(path);
    char *top = kb_format("%.*s", (int)(strlen(name) - strlen(".zip")), name);
    char *parent = kb_parent_dir(path);
    draft_add_ledger(s, "handout");
    if (s->status == KB_OK && draft_try(s, kb_make_dirs(parent)))
        draft_try(s, pack_folder(s->dir, *top ? top : "handout", path));
    free(parent);
    free(top);
}

kb_status handout_write(const course *c, const char *destination, delivery_report *out)
{
    *out = (delivery_report){0};
    bool is_zip = kb_ends_with(destination, ".zip");
    if (!is_zip)
        KB_TRY(delivery_check(destination, "handout"));
    draft s = draft_open();
    draft_handout(&s, ".", c, NULL);
    if (is_zip)
        pack_as_zip(&s, destination);
    else
        draft_deliver(&s, &(delivery){destination, "handout"}, out);
    return draft_close(&s);
}

static bool starts_from_answer(const assigned_exercise *later, const exercise *ex)
{
    static const char *const extensions[] = {"c", [KB_OPENCL] = "cl", [KB_CUDA] = "cu"};
    bool found = false;
    for (unsigned language = 0; language < KB_COUNT(extensions); language++) {
        if (language && !(later->languages & language))
            continue;
        char *solution = exercise_solution(ex, extensions[language]);
        char *starter = exercise_starter(later->exercise, extensions[language]);
        if (solution && starter) {
            hash_set secret = lines_kept_secret(ex, solution), shown = lines_of_file(starter);
            found |= lines_give_away(&shown, &secret);
            free(shown.hashes);
            free(secret.hashes);
        }
        free(starter);
        free(solution);
    }
    return found;
}

char *handout_giveaway(const assignment *a, const assigned_exercise *assigned)
{
    kb_text names = {0};
    for (size_t i = 0; i < a->count; i++)
        if (starts_from_answer(&a->exercises[i], assigned->exercise))
            kb_text_printf(&names, "%s%s", names.length ? ", " : "",
                           a->exercises[i].exercise->name);
    char *sentence = NULL;
    if (names.length > 0)
        sentence =
            kb_format("Note: students can read most of the answer to %s in the starter of %s.",
                      assigned->exercise->name, names.data);
    kb_text_free(&names);
    return sentence;
}
