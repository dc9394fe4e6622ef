/* Finds the course file, and the exercises that it can use. */

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "course/rules.h"

static bool is_folder(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

static bool lies_in(const char *folder, const char *outer)
{
    char *real = outer ? realpath(outer, NULL) : NULL;
    size_t length = real ? strlen(real) : 0;
    bool inside = real && strncmp(folder, real, length) == 0 &&
                  (folder[length] == '\0' || folder[length] == '/');
    free(real);
    return inside;
}

/* A course file sets the points and brings specs, which run unconfined. So one that a student
 * may have handed in is never taken unasked. */
static kb_status refuse_if_planted(const char *folder, const char *untrusted)
{
    if (lies_in(folder, untrusted))
        return kb_fail(KB_INVALID,
                       "%s/" COURSE_FILE_NAME " is among the files to grade, so it may be a "
                       "student's. Run this from another folder, or name your own with --course",
                       folder);
    char *parent = kb_parent_dir(folder);
    char *outer = *folder ? folder_above_holding(parent, COURSE_FILE_NAME) : NULL;
    kb_status status = KB_OK;
    if (outer)
        status = kb_fail(KB_INVALID,
                         "both %s and %s have a " COURSE_FILE_NAME "; name yours with --course or "
                         "KB_COURSE",
                         folder, outer);
    free(outer);
    free(parent);
    return status;
}

/* A teacher who tries a handout beside the course file must see what students will. */
static bool is_handout(const char *tree)
{
    char *marker = kb_format("%s/" HANDOUT_MAKEFILE, tree);
    bool found = access(marker, F_OK) == 0;
    free(marker);
    return found;
}

static kb_status find_file(const course_choice *choice, char **path)
{
    const char *named = choice->file ? choice->file : getenv("KB_COURSE");
    if (named && *named) {
        *path = is_folder(named) ? kb_format("%s/" COURSE_FILE_NAME, named) : kb_strdup(named);
        return KB_OK;
    }
    char *here = realpath(".", NULL);
    char *folder = here ? folder_above_holding(here, COURSE_FILE_NAME) : NULL;
    kb_status status = folder ? refuse_if_planted(folder, choice->untrusted) : KB_OK;
    if (folder && status == KB_OK)
        *path = strcmp(folder, here) == 0 ? kb_strdup(COURSE_FILE_NAME)
                                          : kb_format("%s/" COURSE_FILE_NAME, folder);
    free(folder);
    free(here);
    return status;
}

static kb_status add_own_exercises(const course_file *file, catalogue *all)
{
    char *home = kb_parent_dir(file->path), *beside = kb_format("%s/exercises", home);
    kb_status status = is_folder(beside) ? catalogue_add_tree(all, home) : KB_OK;
    course_value folders = file->sections[0].values[KEY_FOLDERS];
    const char *at = folders.text ? folders.text : "";
    for (char *name; status == KB_OK && (name = list_next(&at, ",")); free(name)) {
        char *tree = *name == '/' ? kb_strdup(name) : kb_format("%s/%s", home, name);
        status = course_file_blame(file, folders.line, catalogue_add_tree(all, tree));
        free(tree);
    }
    free(beside);
    free(home);
    return status;
}

static kb_status open_files(const course_choice *choice, course_file *file, course *out)
{
    KB_TRY(catalogue_load(NULL, &out->all));
    if (choice->file || !is_handout(out->all.tree))
        KB_TRY(find_file(choice, &out->path));
    if (!out->path)
        return KB_OK;
    KB_TRY(course_file_read(out->path, file));
    course_value title = file->sections[0].values[KEY_TITLE],
                 zone = file->sections[0].values[KEY_TIME_ZONE];
    out->title = title.text ? kb_strdup(title.text) : NULL;
    out->time_zone = zone.text ? kb_strdup(zone.text) : NULL;
    if (zone.text)
        KB_TRY(course_file_blame(file, zone.line, time_zone_check(zone.text)));
    return add_own_exercises(file, &out->all);
}

static kb_status open_course(const course_choice *choice, bool with_assignment, course *out)
{
    *out = (course){0};
    course_file file = {0};
    kb_status status = open_files(choice, &file, out);
    if (status == KB_OK && with_assignment)
        status = choose_assignment(&file, choice, out);
    course_file_free(&file);
    return status;
}

kb_status course_open(const course_choice *choice, course *out)
{
    return open_course(choice, true, out);
}

kb_status course_open_catalogue(const course_choice *choice, course *out)
{
    return open_course(choice, false, out);
}

void course_close(course *c)
{
    assignment_free(&c->chosen);
    catalogue_free(&c->all);
    guess_list_free(&c->other_mistakes);
    free(c->path);
    free(c->title);
    free(c->time_zone);
    *c = (course){0};
}
