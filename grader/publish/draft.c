#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/base.h"
#include "publish/parts.h"

enum { DEEPEST = 16 };

draft draft_open(void)
{
    draft s = {.shortages = kb_shortages.count};
    draft_try(&s, kb_make_temp_dir(&s.dir));
    return s;
}

kb_status draft_close(draft *s)
{
    kb_remove_tree(s->dir);
    kb_status status = s->status == KB_OK ? KB_OK : kb_fail(s->status, "%s", s->error);
    free(s->dir);
    free(s->error);
    *s = (draft){0};
    return status;
}

bool draft_try(draft *s, kb_status status)
{
    if (s->status == KB_OK && status == KB_OK)
        status = kb_unless_short(s->shortages, KB_OK); /* something may have been left out */
    if (s->status == KB_OK && status != KB_OK) {
        s->status = status;
        s->error = kb_strdup(kb_last_error());
    }
    return s->status == KB_OK;
}

kb_status write_with_mode(const char *path, const kb_text *contents)
{
    char *folder = kb_parent_dir(path);
    kb_status status = kb_make_dirs(folder);
    free(folder);
    KB_TRY(status);
    KB_TRY(kb_write_file(path, kb_text_string(contents), contents->length));
    struct stat about;
    if (kb_starts_with(kb_text_string(contents), "#!") && stat(path, &about) == 0)
        chmod(path, about.st_mode | (about.st_mode & 0444) >> 2);
    return KB_OK;
}

void draft_write(draft *s, const char *folder, const char *name, const kb_text *contents)
{
    if (s->status != KB_OK)
        return;
    char *path = kb_format("%s/%s/%s", s->dir, folder, name);
    draft_try(s, write_with_mode(path, contents));
    free(path);
}

void draft_print(draft *s, const char *folder, const char *name, const char *text)
{
    draft_write(s, folder, name, &(kb_text){.data = (char *)text, .length = strlen(text)});
}

static void copy_filled(draft *s, const char *folder, const char *name, const char *source,
                        const char *const *fields)
{
    kb_text contents = {0};
    draft_try(s, kb_read_file(source, DRAFT_LARGEST_FILE, &contents));
    for (; fields && *fields; fields += 2)
        text_replace(&contents, fields[0], fields[1]);
    draft_write(s, folder, name, &contents);
    kb_text_free(&contents);
}

void draft_copy(draft *s, const char *folder, const char *name, const char *source)
{
    copy_filled(s, folder, name, source, NULL);
}

void draft_template(draft *s, const char *folder, const char *name, const char *template,
                    const char *const *fields)
{
    char *source = own_source(kb_say("grader/publish/templates/%s", template).text);
    if (draft_try(s, source ? KB_OK : KB_NOT_FOUND))
        copy_filled(s, folder, name, source, fields);
    free(source);
}

void draft_pack(draft *s, const char *folder, const char *name, draft *contents)
{
    draft_print(s, folder, name, "");
    if (s->status == KB_OK && contents->status == KB_OK) {
        char *path = kb_format("%s/%s/%s", s->dir, folder, name);
        draft_try(s, pack_folder(contents->dir, NULL, path));
        free(path);
    }
    draft_try(s, draft_close(contents));
}

bool is_litter(const char *name)
{
    static const char *const patterns[] = {".*", "*~", "#*#", "*.bak", "*.orig", "*.o", "*.tmp"};
    for (size_t i = 0; i < KB_COUNT(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

static kb_status list_into(const char *folder, const char *prefix, bool (*skips)(const char *),
                           int depth, file_list *out)
{
    if (depth > DEEPEST)
        return kb_fail(KB_INVALID, "%s is over %d folders deep; is it a link?", folder, DEEPEST);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return kb_fail_errno(KB_NOT_FOUND, "cannot read the folder %s", folder);
    kb_status status = KB_OK;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = kb_format("%s/%s", folder, name), *inner = kb_format("%s%s/", prefix, name);
        struct stat about;
        bool is_wanted = status == KB_OK && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
                         !(skips && skips(name)) && stat(path, &about) == 0;
        if (is_wanted && S_ISDIR(about.st_mode))
            status = list_into(path, inner, skips, depth + 1, out);
        else if (is_wanted && S_ISREG(about.st_mode))
            *KB_PUSH(out->names, out->count) = kb_format("%s%s", prefix, name);
        free(inner);
        free(path);
        free(entries[i]);
    }
    free(entries);
    return status;
}

kb_status file_list_read(const char *folder, bool (*skips)(const char *name), file_list *out)
{
    *out = (file_list){0};
    return list_into(folder, "", skips, 0, out);
}

void file_list_free(file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (file_list){0};
}

char *own_source(const char *name)
{
    char *here = kb_program_dir();
    char *tree = folder_above_holding(here, "grader/publish/templates");
    char *path = tree ? kb_format("%s/%s", tree, name) : NULL;
    if (!path)
        kb_fail(KB_NOT_FOUND,
                "this needs kernelbook's source and templates, and no folder above %s has them; "
                "run it from a clone or a full installation",
                here);
    free(tree);
    free(here);
    return path;
}

void text_replace(kb_text *text, const char *old, const char *new)
{
    kb_text result = {0};
    const char *at = kb_text_string(text), *end = at + text->length;
    for (const char *found; (found = memmem(at, (size_t)(end - at), old, strlen(old)));) {
        kb_text_append(&result, at, (size_t)(found - at));
        kb_text_printf(&result, "%s", new);
        at = found + strlen(old);
    }
    kb_text_append(&result, at, (size_t)(end - at));
    kb_text_free(text);
    *text = result;
}
