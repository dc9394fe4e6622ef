/* A ledger is a heading, and then a line for each file: the hash of what was delivered, and its
 * name. A file that no longer has that hash was edited. */
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/base.h"
#include "publish/parts.h"

#define LEDGER ".issued"

enum { LEDGER_FORMAT = 1, HASH_DIGITS = 16, DEEPEST = 32, LARGEST_FILE = 1 << 30 };

static kb_status read_from(const char *folder, const char *name, kb_text *out)
{
    char *path = kb_format("%s/%s", folder, name);
    kb_status status = kb_read_file(path, LARGEST_FILE, out);
    free(path);
    return status;
}

/* "" if the file cannot be read. */
static kb_phrase hash_of(const char *folder, const char *name)
{
    kb_text text = {0};
    kb_phrase hash = {""};
    if (read_from(folder, name, &text) == KB_OK)
        hash = kb_say("%016" PRIx64, kb_hash(kb_text_string(&text), text.length));
    kb_text_free(&text);
    return hash;
}

static kb_phrase heading(const char *kind)
{
    return kb_say("kernelbook %s, format %d\n", kind, LEDGER_FORMAT);
}

/* The hashes by name; NULL if there is no ledger. */
static json_t *ledger_read(const char *folder, const char *name)
{
    kb_text text = {0};
    json_t *ledger = read_from(folder, name, &text) == KB_OK ? json_object() : NULL;
    for (const char *at = kb_text_string(&text); (at = strchr(at, '\n'));) {
        size_t length = strcspn(++at, "\n");
        if (length <= HASH_DIGITS + 1)
            continue;
        char *file = kb_format("%.*s", (int)length - HASH_DIGITS - 1, at + HASH_DIGITS + 1);
        json_object_set_new_nocheck(ledger, file, json_stringn_nocheck(at, HASH_DIGITS));
        free(file);
    }
    kb_text_free(&text);
    return ledger;
}

json_t *read_json(const char *path)
{
    kb_text text = {0};
    json_t *root = kb_read_file(path, LARGEST_FILE, &text) == KB_OK
                       ? json_loadb(kb_text_string(&text), text.length, 0, NULL)
                       : NULL;
    kb_text_free(&text);
    return root;
}

/* The first release kept a class's ledger as JSON, beside where it is now. */
static json_t *ledger_take_json(const char *folder, const char *name)
{
    char *path = kb_format("%s/%s.json", folder, name);
    json_t *old = read_json(path), *files = json_object_get(old, "files");
    files = json_is_object(files) && unlink(path) == 0 ? json_incref(files) : NULL;
    json_decref(old);
    free(path);
    return files;
}

static const char *ledger_hash(const json_t *ledger, const char *name)
{
    const char *hash = json_string_value(json_object_get(ledger, name));
    return hash ? hash : "none";
}

static kb_status ledger_write(json_t *ledger, const delivery *to)
{
    kb_text text = {0};
    kb_text_printf(&text, "%s", heading(to->kind).text);
    for (void *at = json_object_iter(ledger); at; at = json_object_iter_next(ledger, at)) {
        const char *name = json_object_iter_key(at);
        kb_text_printf(&text, "%s %s\n", ledger_hash(ledger, name), name);
    }
    char *path = kb_format("%s/%s", to->folder, to->ledger);
    kb_status status = write_with_mode(path, &text);
    free(path);
    kb_text_free(&text);
    return status;
}

static json_t *ledger_of_draft(draft *s)
{
    json_t *ledger = json_object();
    file_list files = {0};
    if (s->status == KB_OK)
        draft_try(s, file_list_read(s->dir, NULL, &files));
    for (size_t i = 0; i < files.count; i++) {
        kb_phrase hash = hash_of(s->dir, files.names[i]);
        draft_try(s, *hash.text ? KB_OK : KB_NOT_FOUND);
        json_object_set_new_nocheck(ledger, files.names[i], json_string(hash.text));
    }
    file_list_free(&files);
    return ledger;
}

void draft_add_ledger(draft *s, const char *kind)
{
    json_t *ledger = ledger_of_draft(s);
    if (s->status == KB_OK)
        draft_try(s, ledger_write(ledger, &(delivery){s->dir, kind, LEDGER}));
    json_decref(ledger);
}

bool delivered_file_is_edited(const char *folder, const char *name)
{
    json_t *ledger = ledger_read(folder, LEDGER);
    bool is_edited = ledger && strcmp(ledger_hash(ledger, name), hash_of(folder, name).text) != 0;
    json_decref(ledger);
    return is_edited;
}

static kb_status require_empty(const char *destination)
{
    DIR *folder = opendir(destination);
    if (!folder)
        return errno == ENOENT
                   ? KB_OK
                   : kb_fail_errno(KB_INVALID, "cannot use %s as a folder", destination);
    const struct dirent *entry;
    while ((entry = readdir(folder)) && entry->d_name[0] == '.')
        continue;
    kb_status status = KB_OK;
    if (entry)
        status = kb_fail(KB_INVALID,
                         "%s already holds other files, such as \"%s\"; name a new or "
                         "empty folder",
                         destination, entry->d_name);
    closedir(folder);
    return status;
}

kb_status delivery_check(const char *destination, const char *kind)
{
    if (!*destination)
        return kb_fail(KB_INVALID, "the folder's name is empty");
    kb_text ledger = {0};
    if (read_from(destination, LEDGER, &ledger) != KB_OK)
        return require_empty(destination);
    const char *text = kb_text_string(&ledger);
    kb_phrase expected = heading(kind);
    kb_status status = KB_OK;
    if (!kb_starts_with(text, expected.text))
        status = kb_fail(KB_INVALID,
                         "%s holds a \"%.*s\", which cannot become a %s of format %d; "
                         "name another folder",
                         destination, (int)strcspn(text, "\n"), text, kind, LEDGER_FORMAT);
    kb_text_free(&ledger);
    return status;
}

typedef struct {
    draft *draft;
    delivery to;
    json_t *ledger; /* kept true as each file is renewed; NULL in a new folder */
    delivery_report *report;
} update;

static bool is_edited(const update *u, const char *path, const char *name, const char *hash)
{
    struct stat about;
    return lstat(path, &about) == 0 && strcmp(hash, ledger_hash(u->ledger, name)) != 0;
}

static void report_edited(const update *u, const char *name)
{
    file_list *edited = &u->report->edited;
    *KB_PUSH(edited->names, edited->count) = kb_strdup(name);
}

static char *name_for_edited(const char *path)
{
    char *copy = NULL;
    struct stat about;
    for (unsigned number = 1; !copy || lstat(copy, &about) == 0; number++) {
        free(copy);
        copy = kb_format("%s.edited-%u", path, number);
    }
    return copy;
}

static void write_anew(const update *u, const char *path, const char *name, bool is_kept)
{
    kb_text contents = {0};
    char *copy = is_kept ? name_for_edited(path) : NULL;
    if (draft_try(u->draft, read_from(u->draft->dir, name, &contents)) &&
        draft_try(u->draft,
                  copy ? kb_replace_file(path, kb_text_string(&contents), contents.length, copy)
                       : write_with_mode(path, &contents))) {
        u->report->written++;
        if (copy)
            report_edited(u, copy + strlen(u->to.folder) + 1);
    }
    free(copy);
    kb_text_free(&contents);
}

static void renew(const update *u, const char *name, json_t *new_hash)
{
    char *path = kb_format("%s/%s", u->to.folder, name);
    kb_phrase hash = hash_of(u->to.folder, name);
    if (draft_try(u->draft, KB_OK) && strcmp(hash.text, json_string_value(new_hash)) != 0) {
        bool was_edited = is_edited(u, path, name, hash.text);
        if (was_edited && !u->to.renames_edited)
            report_edited(u, name);
        else
            write_anew(u, path, name, was_edited);
    }
    if (u->ledger && u->draft->status == KB_OK)
        json_object_set_nocheck(u->ledger, name, new_hash);
    free(path);
}

/* With the folders that this leaves empty. The ledger may be anyone's, so its paths are checked. */
static void remove_outdated(const update *u, const char *name)
{
    char *path = kb_format("%s/%s", u->to.folder, name), *inside = path + strlen(u->to.folder) + 1;
    bool is_safe = !path_tidy(inside, DEEPEST);
    if (is_safe && is_edited(u, path, name, hash_of(u->to.folder, inside).text)) {
        if (!u->to.renames_edited)
            report_edited(u, name);
    } else if (is_safe && unlink(path) == 0) {
        u->report->removed++;
        for (char *slash; (slash = strrchr(inside, '/'));) {
            *slash = '\0';
            rmdir(path);
        }
    }
    free(path);
}

void draft_deliver(draft *s, const delivery *to, delivery_report *out)
{
    *out = (delivery_report){0};
    update u = {s, *to, .report = out};
    u.to.ledger = to->ledger ? to->ledger : LEDGER;
    json_t *now = ledger_of_draft(s);
    if (s->status == KB_OK) {
        u.ledger = ledger_read(to->folder, u.to.ledger);
        u.ledger = u.ledger ? u.ledger : ledger_take_json(to->folder, u.to.ledger);
        out->is_update = u.ledger != NULL;
        /* Written first too, so that a run that is cut short can be repeated. */
        if (draft_try(s, KB_OK))
            draft_try(s, ledger_write(u.ledger ? u.ledger : now, &u.to));
    }
    for (void *at = json_object_iter(now); at && s->status == KB_OK;
         at = json_object_iter_next(now, at))
        renew(&u, json_object_iter_key(at), json_object_iter_value(at));
    for (void *at = json_object_iter(u.ledger); at && s->status == KB_OK;
         at = json_object_iter_next(u.ledger, at))
        if (!json_object_get(now, json_object_iter_key(at)))
            remove_outdated(&u, json_object_iter_key(at));
    if (u.ledger)
        draft_try(s, ledger_write(s->status == KB_OK ? now : u.ledger, &u.to));
    json_decref(u.ledger);
    json_decref(now);
}
