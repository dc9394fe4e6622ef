#include "study/progress.h"

#include <fcntl.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"

enum { LARGEST_FILE = 1 << 20 };

static char *progress_path(const workspace *space)
{
    return kb_format("%s/progress.json", space->state_dir);
}

static bool is_from_later_release(const json_t *root)
{
    return json_integer_value(json_object_get(root, "format")) > PROGRESS_FORMAT;
}

static bool is_sound(json_t *root)
{
    json_t *exercises = json_object_get(root, "exercises"), *entry;
    const char *name;
    json_object_foreach(exercises, name, entry)
    {
        if (!json_is_boolean(json_object_get(entry, "solved")))
            return false;
    }
    return json_is_object(exercises);
}

/* NULL if it is absent or damaged. */
static json_t *load(const workspace *space)
{
    char *path = progress_path(space);
    kb_text text = {0};
    json_t *root = NULL;
    if (kb_read_file(path, LARGEST_FILE, &text) == KB_OK)
        root = json_loadb(kb_text_string(&text), text.length, 0, NULL);
    kb_text_free(&text);
    free(path);
    if (is_from_later_release(root) || is_sound(root))
        return root;
    json_decref(root);
    return NULL;
}

static progress_speed speed_of(const json_t *speed)
{
    const char *source = json_string_value(json_object_get(speed, "source"));
    progress_speed found = {
        .source = source && strcmp(source, "measured") == 0 ? SPEED_MEASURED : SPEED_MODEL,
        .microseconds = json_number_value(json_object_get(speed, "microseconds")),
        .reference_microseconds =
            json_number_value(json_object_get(speed, "reference_microseconds")),
    };
    return found.microseconds > 0 && found.reference_microseconds > 0 ? found : (progress_speed){0};
}

static progress entry_of(const json_t *root, const char *name)
{
    const json_t *entry = json_object_get(json_object_get(root, "exercises"), name);
    json_int_t hints = json_integer_value(json_object_get(entry, "hints"));
    return (progress){
        .solved = json_is_true(json_object_get(entry, "solved")),
        .best_score = json_number_value(json_object_get(entry, "best_score")),
        .best_speed = speed_of(json_object_get(entry, "best_speed")),
        .hints = (int)KB_MAX(0, KB_MIN(hints, EXERCISE_HINTS)),
        .asked_for_solution = json_is_true(json_object_get(entry, "asked_for_solution")),
    };
}

progress progress_read(const workspace *space, const char *name)
{
    json_t *root = load(space);
    progress entry = entry_of(root, name);
    json_decref(root);
    return entry;
}

progress *progress_read_all(const workspace *space, const catalogue *all)
{
    json_t *root = load(space);
    progress *entries = kb_alloc(all->count + 1, sizeof *entries);
    for (size_t i = 0; i < all->count; i++)
        entries[i] = entry_of(root, all->exercises[i].name);
    json_decref(root);
    return entries;
}

bool progress_needs_rebuilding(const workspace *space)
{
    json_t *root = load(space);
    bool needs = space->exists && (!root || json_is_true(json_object_get(root, "incomplete")));
    json_decref(root);
    return needs;
}

static bool is_on_offer(const exercise *ex, unsigned track)
{
    return (ex->languages & track) && !ex->missing_packages;
}

const exercise *progress_next_unsolved(const study_book *book, const exercise *from)
{
    json_t *root = load(&book->space);
    unsigned track = track_followed(&book->space);
    size_t start = from ? (size_t)(from - book->all.exercises) : 0;
    const exercise *found = NULL;
    for (size_t i = 0; !found && i < book->all.count; i++) {
        const exercise *ex = &book->all.exercises[(start + i) % book->all.count];
        if (is_on_offer(ex, track) && !entry_of(root, ex->name).solved)
            found = ex;
    }
    json_decref(root);
    return found;
}

const exercise *progress_current(const study_book *book)
{
    json_t *root = load(&book->space);
    const char *name = json_string_value(json_object_get(root, "bookmark"));
    const exercise *bookmark = name ? catalogue_find(&book->all, name) : NULL;
    json_decref(root);
    return progress_next_unsolved(book, bookmark);
}

const exercise *progress_current_or_last(const study_book *book)
{
    const exercise *current = progress_current(book), *first = book->all.exercises;
    const exercise *last = first + book->all.count - 1;
    while (!current && last > first && !is_on_offer(last, track_followed(&book->space)))
        last--;
    return current ? current : last;
}

bool tally_includes(const exercise *ex, progress state, unsigned track)
{
    return (ex->languages & track) || state.solved;
}

tally tally_up(const catalogue *all, const progress *states, unsigned track, const char *chapter)
{
    tally sum = {0};
    for (size_t i = 0; i < all->count; i++) {
        const exercise *ex = &all->exercises[i];
        if (!tally_includes(ex, states[i], track) || (chapter && strcmp(ex->chapter, chapter) != 0))
            continue;
        sum.count++;
        sum.solved += states[i].solved;
        sum.score += states[i].best_score;
        sum.max_score += ex->points;
    }
    return sum;
}

/* A change to the file, from reading it to writing it back. */
typedef struct {
    char *path;
    json_t *root;
    int lock;
    unsigned shortages; /* before it was read: one that could not be is not damaged */
    bool is_damaged;
} revision;

static char *name_for_damaged(const char *path)
{
    long long stamp = time(NULL);
    char *aside = NULL;
    do {
        free(aside);
        aside = kb_format("%s.damaged-%lld", path, stamp++);
    } while (access(aside, F_OK) == 0);
    return aside;
}

/* Two checks at once must not lose each other's result, so this takes a lock. */
static revision begin_revision(const workspace *space)
{
    revision change = {.path = progress_path(space),
                       .shortages = kb_shortages.count,
                       .lock = open(space->state_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (change.lock >= 0)
        flock(change.lock, LOCK_EX);
    change.root = load(space);
    if (!change.root) {
        change.is_damaged = access(change.path, F_OK) == 0;
        change.root = json_pack("{s:i, s:b, s:{}}", "format", PROGRESS_FORMAT, "incomplete", true,
                                "exercises");
    }
    return change;
}

static kb_status store(const revision *change)
{
    KB_TRY(kb_unless_short(change->shortages, KB_OK));
    if (is_from_later_release(change->root))
        return kb_fail(KB_UNSUPPORTED, "a later release wrote %s; update kernelbook", change->path);
    char *text = json_dumps(change->root, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    if (!text)
        return kb_fail(KB_NO_MEMORY, "out of memory while writing %s", change->path);
    char *aside = change->is_damaged ? name_for_damaged(change->path) : NULL;
    kb_status status = kb_replace_file(change->path, text, strlen(text), aside);
    free(aside);
    free(text);
    return status;
}

static kb_status end_revision(revision *change)
{
    kb_status status = store(change);
    json_decref(change->root);
    free(change->path);
    if (change->lock >= 0)
        close(change->lock);
    return status;
}

static bool is_faster(progress_speed speed, progress_speed old)
{
    if (speed.source == SPEED_NONE || old.source == SPEED_NONE)
        return speed.source != SPEED_NONE;
    return speed.microseconds * old.reference_microseconds <
           old.microseconds * speed.reference_microseconds;
}

static json_t *speed_json(progress_speed speed)
{
    return json_pack("{s:s, s:f, s:f}", "source",
                     speed.source == SPEED_MEASURED ? "measured" : "model", "microseconds",
                     speed.microseconds, "reference_microseconds", speed.reference_microseconds);
}

/* Fields that a later release added stay as they are. */
kb_status progress_record(const workspace *space, const char *name, progress news)
{
    revision change = begin_revision(space);
    progress old = entry_of(change.root, name);
    json_t *exercises = json_object_get(change.root, "exercises");
    if (!json_object_get(exercises, name))
        json_object_set_new(exercises, name, json_object());
    json_t *entry = json_object_get(exercises, name);
    json_object_set_new(entry, "solved", json_boolean(old.solved || news.solved));
    json_object_set_new(entry, "best_score", json_real(KB_MAX(old.best_score, news.best_score)));
    json_object_set_new(entry, "hints", json_integer(KB_MAX(old.hints, news.hints)));
    if (is_faster(news.best_speed, old.best_speed))
        json_object_set_new(entry, "best_speed", speed_json(news.best_speed));
    if (news.asked_for_solution)
        json_object_set_new(entry, "asked_for_solution", json_true());
    return end_revision(&change);
}

kb_status progress_declare_whole(const workspace *space)
{
    revision change = begin_revision(space);
    json_object_del(change.root, "incomplete");
    return end_revision(&change);
}

kb_status progress_set_bookmark(const workspace *space, const char *name)
{
    revision change = begin_revision(space);
    json_object_set_new(change.root, "bookmark", json_string(name));
    return end_revision(&change);
}
