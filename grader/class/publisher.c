#include "class/publisher.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "intake/intake.h"

#define LEDGER "results/.written.json"
enum { LEDGER_FORMAT = 1, LARGEST_FILE = 1 << 30 };

publisher publisher_open(const char *folder, printer *messages)
{
    char *path = kb_format("%s/%s", folder, LEDGER);
    json_t *ledger = json_load_file(path, 0, NULL), *files = json_object_get(ledger, "files");
    publisher p = {folder, json_is_object(files) ? json_incref(files) : json_object(),
                   json_object(), messages};
    json_decref(ledger);
    free(path);
    return p;
}

static kb_phrase hash_of(const kb_text *bytes)
{
    return kb_say("%016" PRIx64, kb_hash(kb_text_string(bytes), bytes->length));
}

/* "" if there is no such file. */
static kb_phrase hash_on_disk(const char *path)
{
    kb_text bytes = {0};
    kb_phrase hash =
        kb_read_file(path, LARGEST_FILE, &bytes) == KB_OK ? hash_of(&bytes) : (kb_phrase){""};
    kb_text_free(&bytes);
    return hash;
}

static bool is_ours(const publisher *p, const char *name, const char *hash)
{
    const char *written = json_string_value(json_object_get(p->before, name));
    return written && strcmp(written, hash) == 0;
}

static kb_status set_aside(const publisher *p, const char *path)
{
    char *copy = NULL;
    for (unsigned number = 1; !copy || access(copy, F_OK) == 0; number++) {
        free(copy);
        copy = kb_format("%s.edited-%u", path, number);
    }
    kb_status status = KB_OK;
    if (rename(path, copy) != 0) {
        status = kb_fail(KB_NOT_FOUND, "cannot rename %s: %s", path, strerror(errno));
    } else {
        printer_write(p->messages, STYLE_WARN,
                      "%s had been edited, and is now %s. Changes in adjustments.csv last.", path,
                      basename(copy));
        printer_newline(p->messages);
    }
    free(copy);
    return status;
}

kb_status publish(publisher *p, const char *name, const kb_text *bytes)
{
    char *path = kb_format("%s/%s", p->folder, name), *parent = kb_parent_dir(path);
    kb_phrase old = hash_on_disk(path), new = hash_of(bytes);
    kb_status status = KB_OK;
    if (strcmp(old.text, new.text) != 0) {
        status =
            *old.text && !is_ours(p, name, old.text) ? set_aside(p, path) : kb_make_dirs(parent);
        if (status == KB_OK)
            status = kb_write_file(path, kb_text_string(bytes), bytes->length);
    }
    if (status == KB_OK)
        json_object_set_new(p->now, name, json_string(new.text));
    free(parent);
    free(path);
    return status;
}

kb_status publish_copy(publisher *p, const char *name, const char *path)
{
    kb_text bytes = {0};
    kb_status status = kb_read_file(path, LARGEST_FILE, &bytes);
    if (status == KB_OK)
        status = publish(p, name, &bytes);
    kb_text_free(&bytes);
    return status;
}

static void remove_if_ours(const publisher *p, const char *name)
{
    char *path = kb_format("%s/%s", p->folder, name), *inside = path + strlen(p->folder) + 1;
    if (!path_tidy(inside, 8) && is_ours(p, name, hash_on_disk(path).text) && unlink(path) == 0) {
        for (char *slash; (slash = strrchr(inside, '/'));) {
            *slash = '\0';
            rmdir(path);
        }
    }
    free(path);
}

kb_status publisher_close(publisher *p, kb_status status)
{
    if (status != KB_OK)
        json_object_update_missing(p->now, p->before);
    for (void *at = json_object_iter(p->before); at; at = json_object_iter_next(p->before, at))
        if (!json_object_get(p->now, json_object_iter_key(at)))
            remove_if_ours(p, json_object_iter_key(at));
    json_t *ledger = json_pack("{s:i, s:o}", "format", LEDGER_FORMAT, "files", p->now);
    char *path = kb_format("%s/%s", p->folder, LEDGER), *text = json_dumps(ledger, JSON_INDENT(0));
    kb_status saved = kb_write_file(path, text, strlen(text));
    free(text);
    free(path);
    json_decref(ledger);
    json_decref(p->before);
    return status == KB_OK ? saved : status;
}
