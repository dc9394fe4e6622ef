
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "publish/parts.h"
#include "term/term.h"

void draft_checker(draft *s, const char *folder, const assignment *a)
{
    char *packages = extra_packages(a);
    copy_checker(s, folder, "Makefile");
    draft_template(s, folder, "setup.sh", "setup.sh",
                   (const char *[]){"@PACKAGES@", packages, NULL});
    free(packages);
}

void draft_secrets(draft *s, const char *folder, const package *pack, bool with_deadline)
{
    assignment a = pack->course->chosen;
    if (!with_deadline) {
        a.has_deadline = false;
        a.late = (late_rule){0};
    }
    for (size_t i = 0; i < a.count; i++) {
        const exercise *ex = a.exercises[i].exercise;
        char *shown = kb_format("%s/exercises/%s/%s", folder, ex->chapter, ex->name);
        char *hidden = kb_format("%s/solutions/%s/%s", folder, ex->chapter, ex->name);
        copy_exercise(s, shown, ex);
        copy_solution(s, hidden, ex, false);
        free(hidden);
        free(shown);
    }
    copy_assignment(s, folder, &a, pack->course->time_zone);
    draft_print(s, folder, "seed", pack->seed.text);
    draft_template(s, folder, "grade.sh", "grade.sh",
                   (const char *[]){"@UNCONFINED@", pack->unconfined ? "yes" : "", NULL});
}

static void draft_instructions(draft *s, const char *template, const assignment *a)
{
    kb_text problems = {0};
    for (size_t i = 0; i < a->count; i++)
        kb_text_printf(&problems, "%s| `%s` | %.10g |", i ? "\n" : "",
                       a->exercises[i].exercise->name, a->exercises[i].points);
    kb_phrase points = kb_say("%.10g", a->points);
    draft_template(s, ".", "README.md", template,
                   (const char *[]){"@PROBLEMS@", problems.data, "@POINTS@", points.text, "@NAME@",
                                    assignment_label(a), NULL});
    kb_text_free(&problems);
}

static void fill_gradescope(draft *s, const package *pack)
{
    draft zip = draft_open();
    draft_checker(&zip, "checker", &pack->course->chosen);
    draft_secrets(&zip, "assignment", pack, true);
    draft_template(&zip, ".", "setup.sh", "gradescope/setup.sh", NULL);
    draft_template(&zip, ".", "run_autograder", "gradescope/run_autograder.sh", NULL);
    draft_pack(s, ".", "autograder.zip", &zip);
}

static void fill_autolab(draft *s, const package *pack)
{
    draft tar = draft_open();
    draft_checker(&tar, "kernelbook/checker", &pack->course->chosen);
    draft_secrets(&tar, "kernelbook/assignment", pack, false);
    draft_template(&tar, "kernelbook", "run.sh", "autolab/run.sh", NULL);
    draft_pack(s, ".", "autograde.tar", &tar);
    draft_template(s, ".", "autograde-Makefile", "autolab/autograde-Makefile", NULL);
    draft_checker(s, "image/checker", &pack->course->chosen);
    draft_template(s, "image", "Dockerfile", "autolab/Dockerfile", NULL);
}

/* A student can read and rewrite all that a workflow of their repository can, so it gets no more
 * than a handout. */
static void fill_github(draft *s, const package *pack)
{
    const course *c = pack->course;
    draft_handout(
        s, ".", c,
        "Commit your files in `work/`, and push. The Actions tab then shows the result on "
        "the visible cases, and marks each fault on its line.");
    char *packages = extra_packages(&c->chosen);
    draft_template(s, ".github/workflows", "kernelbook.yml", "github/kernelbook.yml",
                   (const char *[]){"@PACKAGES@", packages, NULL});
    free(packages);
    assignment a = c->chosen;
    a.has_deadline = false;
    a.late = (late_rule){0};
    a.shown = SHOWN_AT_ONCE;
    a.exercises = kb_alloc(a.count, sizeof *a.exercises);
    for (size_t i = 0; i < a.count; i++) {
        a.exercises[i] = c->chosen.exercises[i];
        a.exercises[i].credit_count = 0; /* it would name the hidden groups */
    }
    copy_assignment(s, ".github", &a, NULL);
    free(a.exercises);
}

static const export_platform platforms[] = {
    {"gradescope", true, "Upload autograder.zip; README.md has the settings.", fill_gradescope},
    {"prairielearn", true, "Build image/, and copy questions/ into your course; see README.md.",
     fill_prairielearn},
    {"autolab", true,
     "Build image/, and upload autograde.tar and autograde-Makefile; see README.md.", fill_autolab},
    {"github", false,
     "Push it as a template repository. Students control their repositories, so its scores are "
     "feedback: for grades, clone them all and run `kernelbook class`.",
     fill_github},
};

const export_platform *export_platform_named(const char *name)
{
    nearest guess = {.typed = name};
    for (size_t i = 0; i < KB_COUNT(platforms); i++) {
        if (strcasecmp(platforms[i].name, name) == 0)
            return &platforms[i];
        nearest_offer(&guess, platforms[i].name);
    }
    if (guess.best)
        kb_fail(KB_INVALID, "no platform is named \"%s\"; did you mean \"%s\"?", name, guess.best);
    else
        kb_fail(
            KB_INVALID,
            "no platform is named \"%s\"; there are gradescope, prairielearn, autolab and github. "
            "Canvas and Moodle need no package: give their download to `kernelbook class`",
            name);
    return NULL;
}

kb_status package_write(const export_platform *p, const course *c, const char *destination,
                        bool unconfined, delivery_report *out)
{
    *out = (delivery_report){0};
    kb_phrase kind = kb_say("%s package", p->name);
    KB_TRY(delivery_check(destination, kind.text));
    draft s = draft_open();
    package pack = {c, .unconfined = unconfined};
    if (p->is_secret) {
        char *earlier = kb_format("%s/seed", destination);
        uint64_t number = grading_seed_draw();
        if (access(earlier, F_OK) == 0)
            draft_try(&s, grading_seed_from_file(earlier, &number));
        free(earlier);
        pack.seed = kb_say("%" PRIu64 "\n", number);
        draft_print(&s, ".", "seed", pack.seed.text);
        draft_instructions(&s, kb_say("%s/README.md", p->name).text, &c->chosen);
    }
    p->fill(&s, &pack);
    draft_deliver(&s, &(delivery){destination, kind.text}, out);
    return draft_close(&s);
}
