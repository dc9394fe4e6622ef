#include "course/course_file.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "course/course.h"
#include "intake/intake.h"
#include "term/term.h"

enum { MAX_SECTIONS = 1000, LONGEST_NAME = 40 };
enum { IN_COURSE = 1, IN_ASSIGNMENT = 2, IN_EXERCISE = 4 };
enum { ANYWHERE = IN_COURSE | IN_ASSIGNMENT | IN_EXERCISE };

static const struct {
    const char *name;
    unsigned places;
    bool is_list;
    ini_hashes hashes;
} keys[KEY_COUNT] = {
    [KEY_FORMAT] = {"format", IN_COURSE},
    [KEY_TITLE] = {"title", IN_COURSE | IN_ASSIGNMENT, false, HASH_IS_TEXT},
    [KEY_TIME_ZONE] = {"time_zone", IN_COURSE},
    [KEY_FOLDERS] = {"folders", IN_COURSE, true, LONE_HASH_STARTS_COMMENT},
    [KEY_EXERCISES] = {"exercises", IN_ASSIGNMENT, true},
    [KEY_BY_HAND] = {"by_hand", IN_ASSIGNMENT, true},
    [KEY_POINTS] = {"points", IN_ASSIGNMENT | IN_EXERCISE},
    [KEY_LANGUAGES] = {"languages", ANYWHERE},
    [KEY_SPEED_WEIGHT] = {"speed_weight", ANYWHERE},
    [KEY_PARTIAL_CREDIT] = {"partial_credit", ANYWHERE, true, LONE_HASH_STARTS_COMMENT},
    [KEY_UNSAFE_CREDIT] = {"unsafe_credit", ANYWHERE},
    [KEY_DEADLINE] = {"deadline", IN_ASSIGNMENT},
    [KEY_LATE] = {"late", IN_COURSE | IN_ASSIGNMENT},
    [KEY_GRACE] = {"grace", IN_COURSE | IN_ASSIGNMENT},
    [KEY_LATE_LIMIT] = {"late_limit", IN_COURSE | IN_ASSIGNMENT},
    [KEY_VISIBILITY] = {"visibility", IN_COURSE | IN_ASSIGNMENT},
    [KEY_COLUMN] = {"column", IN_ASSIGNMENT, false, HASH_IS_TEXT},
};

typedef struct {
    course_file *file;
    const char *rest;
    int line;
    bool continues; /* this line adds to the value above */
    bool has_failed;
} reader;

char *list_next(const char **at, const char *separators)
{
    while (**at && (isspace((unsigned char)**at) || strchr(separators, **at)))
        ++*at;
    const char *start = *at;
    size_t length = strcspn(start, separators);
    *at += length;
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    return length > 0 ? kb_format("%.*s", (int)length, start) : NULL;
}

kb_status course_file_blame(const course_file *file, int line, kb_status status)
{
    if (status == KB_OK)
        return KB_OK;
    return kb_fail(KB_INVALID, "%s:%d: %s", file->path, line, kb_last_error());
}

static bool is_same(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

const course_section *course_file_section(const course_file *file, const char *assignment,
                                          const char *exercise)
{
    for (size_t i = 0; i < file->count; i++)
        if (is_same(file->sections[i].assignment, assignment) &&
            is_same(file->sections[i].exercise, exercise))
            return &file->sections[i];
    return NULL;
}

static kb_status refuse_start(void)
{
    return kb_fail(KB_INVALID, "the file must begin with [course] and format = %d", COURSE_FORMAT);
}

static kb_status refuse_line(void)
{
    return kb_fail(KB_INVALID, "expected [section] or key = value");
}

/* It ends up in the names of files, and in scripts. */
static kb_status check_assignment_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) ||
           (length > 0 && name[length] && strchr("-_.", name[length])))
        length++;
    if (name[length] || length > LONGEST_NAME)
        return kb_fail(KB_INVALID,
                       "an assignment's name has up to %d letters, digits and - _ . as in lab-1; "
                       "put \"%s\" in its title",
                       LONGEST_NAME, name);
    return KB_OK;
}

static kb_status read_heading(const char *heading, course_section *out)
{
    const char *at = heading;
    char *kind = list_next(&at, ": ");
    at += strspn(at, ": ");
    out->assignment = list_next(&at, "/");
    out->exercise = list_next(&at, "/");
    bool is_known = is_same(kind, out->exercise     ? "exercise"
                                  : out->assignment ? "assignment"
                                                    : "course");
    free(kind);
    if (!is_known || *at)
        return kb_fail(KB_INVALID,
                       "expected [course], [assignment: NAME] or [exercise: ASSIGNMENT/NAME], "
                       "not [%s]",
                       heading);
    return out->assignment ? check_assignment_name(out->assignment) : KB_OK;
}

static kb_status begin_section(reader *r, const char *heading)
{
    course_file *file = r->file;
    if (file->count == MAX_SECTIONS)
        return kb_fail(KB_INVALID, "a course file has at most %d sections", MAX_SECTIONS);
    course_section *section = KB_PUSH(file->sections, file->count);
    section->line = r->line;
    KB_TRY(read_heading(heading, section));
    if (file->count == 1 ? section->assignment != NULL : !file->sections[0].values[KEY_FORMAT].text)
        return refuse_start();
    const course_section *first = course_file_section(file, section->assignment, section->exercise);
    if (first != section)
        return kb_fail(KB_INVALID, "[%s] is already on line %d", heading, first->line);
    return KB_OK;
}

static kb_status refuse_key(const char *name, unsigned place)
{
    static const char *const sections[] = {[IN_COURSE] = "[course]",
                                           [IN_ASSIGNMENT] = "[assignment: NAME]",
                                           [IN_EXERCISE] = "[exercise: ASSIGNMENT/NAME]"};
    nearest guess = {.typed = name};
    kb_phrase known = {""};
    for (size_t i = 0; i < KEY_COUNT; i++) {
        if (strcmp(keys[i].name, name) == 0)
            return kb_fail(KB_INVALID, "%s belongs under %s", name,
                           sections[keys[i].places & IN_ASSIGNMENT ? IN_ASSIGNMENT : IN_COURSE]);
        if (!(keys[i].places & place))
            continue;
        nearest_offer(&guess, keys[i].name);
        known = kb_say("%s%s%s", known.text, *known.text ? ", " : "", keys[i].name);
    }
    if (guess.best)
        return kb_fail(KB_INVALID, "there is no key \"%s\"; did you mean %s?", name, guess.best);
    return kb_fail(KB_INVALID, "there is no key \"%s\"; %s takes %s", name, sections[place],
                   known.text);
}

static kb_status check_format(const char *text)
{
    char *end;
    long format = strtol(text, &end, 10);
    if (*end || format < 1)
        return kb_fail(KB_INVALID, "expected format = %d, not \"%s\"", COURSE_FORMAT, text);
    if (format > COURSE_FORMAT)
        return kb_fail(KB_INVALID, "this kernelbook reads formats up to %d, not %ld; update it",
                       COURSE_FORMAT, format);
    return KB_OK;
}

static kb_status set_value(reader *r, const char *name, const char *text)
{
    if (r->file->count == 0)
        return refuse_start();
    course_section *section = &r->file->sections[r->file->count - 1];
    unsigned place = section->exercise     ? IN_EXERCISE
                     : section->assignment ? IN_ASSIGNMENT
                                           : IN_COURSE;
    size_t key = 0;
    while (key < KEY_COUNT && !(strcmp(keys[key].name, name) == 0 && (keys[key].places & place)))
        key++;
    if (key == KEY_COUNT)
        return refuse_key(name, place);
    course_value *value = &section->values[key];
    if (value->text && !r->continues)
        return kb_fail(KB_INVALID, "%s is already set on line %d", name, value->line);
    char *above = value->text;
    int length = (int)ini_value_length(text, keys[key].hashes);
    value->text = above && *above
                      ? kb_format("%s%s%.*s", above, keys[key].is_list ? ", " : " ", length, text)
                      : kb_format("%.*s", length, text);
    value->line = above ? value->line : r->line;
    free(above);
    return key == KEY_FORMAT ? check_format(value->text) : KB_OK;
}

static bool goes_well(reader *r, kb_status status)
{
    r->has_failed |= course_file_blame(r->file, r->line, status) != KB_OK;
    return !r->has_failed;
}

/* A mistake under an assignment's heading stops only that assignment. */
static bool can_go_on(reader *r, kb_status status)
{
    if (status == KB_OK || r->file->count < 2)
        return goes_well(r, status);
    course_section *section = &r->file->sections[r->file->count - 1];
    course_file_blame(r->file, r->line, status);
    if (!section->mistake)
        section->mistake = kb_strdup(kb_last_error());
    return true;
}

static int on_entry(void *context, const char *section, const char *key, const char *value)
{
    (void)section;
    return can_go_on(context, set_value(context, key, value));
}

/* Feeds inih a line. It would cut long lines and headings short, pass over empty sections, and
 * take an indented key for the rest of the value above, so those are seen to here. */
static char *next_line(char *line, int size, void *context)
{
    reader *r = context;
    if (!*r->rest || r->has_failed)
        return NULL;
    const char *start = r->rest + strspn(r->rest, " \t");
    size_t length = strcspn(start, "\n");
    bool is_indented = start != r->rest;
    r->rest = start + length + (start[length] == '\n');
    r->line++;
    if (*start == ';' || *start == '#')
        length = 0;
    if (length + 4 > (size_t)size) {
        can_go_on(r, kb_fail(KB_INVALID,
                             "a line holds up to %d characters; continue it on an indented line",
                             size - 4));
        length = 0;
    }
    if (length > 0 && !is_indented && *start != '[' && strcspn(start, "=:") >= length) {
        can_go_on(r, refuse_line());
        length = 0;
    }
    size_t name_length = strspn(start, "abcdefghijklmnopqrstuvwxyz_ ");
    r->continues = is_indented && *start != '[' && start[name_length] != '=';
    snprintf(line, (size_t)size, "%s%.*s\n", r->continues ? " " : "", (int)length, start);
    const char *close = *line == '[' ? strchr(line, ']') : NULL;
    if (close) {
        char *heading = kb_format("%.*s", (int)(close - line - 1), line + 1);
        goes_well(r, begin_section(r, heading));
        free(heading);
    }
    return line;
}

static kb_status refuse_empty_values(course_file *file)
{
    for (course_section *s = file->sections; s < file->sections + file->count; s++) {
        for (size_t key = 0; key < KEY_COUNT && !s->mistake; key++) {
            const course_value *value = &s->values[key];
            if (!value->text || *value->text)
                continue;
            course_file_blame(file, value->line,
                              kb_fail(KB_INVALID, "%s has no value", keys[key].name));
            s->mistake = kb_strdup(kb_last_error());
        }
    }
    return file->sections->mistake ? kb_fail(KB_INVALID, "%s", file->sections->mistake) : KB_OK;
}

static kb_status parse(const char *text, course_file *file)
{
    reader r = {.file = file, .rest = text};
    int line = ini_parse_stream(next_line, &r, on_entry, &r);
    if (line != 0 && !(r.has_failed && line == r.line))
        return course_file_blame(file, line, refuse_line());
    if (r.has_failed)
        return KB_INVALID;
    if (file->count == 0 || !file->sections[0].values[KEY_FORMAT].text)
        return course_file_blame(file, 1, refuse_start());
    return refuse_empty_values(file);
}

kb_status course_file_read(const char *path, course_file *out)
{
    *out = (course_file){.path = kb_strdup(path)};
    char *text = NULL;
    kb_status status = source_read(path, NULL, &text) == KB_OK ? parse(text, out) : KB_INVALID;
    free(text);
    return status;
}

void course_file_free(course_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        free(file->sections[i].assignment);
        free(file->sections[i].exercise);
        free(file->sections[i].mistake);
        for (size_t key = 0; key < KEY_COUNT; key++)
            free(file->sections[i].values[key].text);
    }
    free(file->sections);
    free(file->path);
    *file = (course_file){0};
}
