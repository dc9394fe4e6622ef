/* What surrounds the page: the exercise, what to read and edit, the state of the check, the keys.
 */
#include <stdlib.h>
#include <string.h>

#include "cli/views/views.h"
#include "cli/watch/watch.h"
#include "report/report.h"

enum { LONGEST_BAR = 12, LABEL_WIDTH = 6 };

static size_t width_of(const char *text)
{
    return kb_display_width(text, strlen(text));
}

static bool fits(const printer *out, size_t columns)
{
    return !out->width || out->column + columns <= out->width;
}

/* The bar is the chapter's, with a mark for each exercise, so that every pass shows. */
static void write_title(printer *out, const study_session *s)
{
    const exercise *ex = s->exercise;
    tally book = tally_up(&s->book->all, s->states, s->track, NULL);
    tally chapter = tally_up(&s->book->all, s->states, s->track, ex->chapter);
    kb_phrase count =
        kb_say("  %s%s%zu/%zu solved", s->track == TRACK_BOTH ? "" : track_name(s->track),
               s->track == TRACK_BOTH ? "" : ", ", book.solved, book.count);
    printer_write(out, STYLE_BOLD, "%s", ex->name);
    printer_write(out, STYLE_DIM, "%s", ex->is_core ? "" : " (optional)");

    kb_phrase title = kb_say("  %s ", s->reading.chapter_title);
    size_t bar = KB_MIN(chapter.count, LONGEST_BAR),
           right = width_of(title.text) + bar + strlen(count.text);
    if (!fits(out, right)) {
        right -= width_of(title.text) - 1;
        title = kb_say(" ");
    }
    if (fits(out, right)) {
        printer_move_to(out, out->width - KB_MIN(out->width, right));
        printer_write(out, STYLE_PLAIN, "%s", title.text);
        tally_write_bar(out, chapter, bar);
        printer_write(out, STYLE_DIM, "%s", count.text);
    }
    printer_newline(out);
}

static void write_reading(printer *out, const reading *part)
{
    printer_write(out, STYLE_DIM, "%-*s", LABEL_WIDTH, "read");
    if (!part->path) {
        printer_write(out, STYLE_PLAIN, "the task");
        printer_newline(out);
        return;
    }
    kb_phrase range = kb_say("\"%s\" to \"%s\"", part->first_section, part->last_section);
    kb_phrase place = kb_say("  %s:%u", part->path, part->line);
    if (strcmp(part->first_section, part->last_section) == 0)
        range = kb_say("\"%s\"", part->last_section);
    else if (part->line == 1 || !fits(out, width_of(range.text)))
        range = kb_say("up to \"%s\"", part->last_section);
    printer_write(out, STYLE_PLAIN, "%s", range.text);
    if (fits(out, width_of(place.text)))
        printer_write(out, STYLE_DIM, "%s", place.text);
    else if (fits(out, strlen("  (press r)")))
        printer_write(out, STYLE_DIM, "  (press r)");
    printer_newline(out);
}

/* Of a path that is too long, the end matters. */
static void write_files(printer *out, const study_session *s)
{
    const exercise *ex = s->exercise;
    bool has_kernel = ex->edits & EDIT_KERNEL;
    const char *extension = has_kernel ? exercise_extension((kb_language)s->languages) : "c";
    char *path = workspace_file(&s->book->space, ex, extension);
    kb_text others = {0};
    if (has_kernel && s->languages == TRACK_BOTH)
        kb_text_printf(&others, " or %s.cu", ex->name);
    if (has_kernel && (ex->edits & EDIT_HOST))
        kb_text_printf(&others, " and %s.c", ex->name);

    printer_write(out, STYLE_DIM, "%-*s", LABEL_WIDTH, "edit");
    const char *shown = path;
    while (!fits(out, width_of(shown) + others.length + (shown > path ? strlen("...") : 0)) &&
           strchr(shown + 1, '/'))
        shown = strchr(shown + 1, '/');
    printer_write(out, STYLE_GUIDE, "%s%s", shown > path ? "..." : "", shown);
    printer_write(out, STYLE_PLAIN, "%s", kb_text_string(&others));
    printer_newline(out);
    kb_text_free(&others);
    free(path);
}

static void rule_to(printer *out, size_t column)
{
    do
        printer_write(out, STYLE_DIM, "%s", glyph("─", "-"));
    while (out->column < column);
}

/* A rule with a label near each end; either may be empty. */
static void write_rule(printer *out, const char *left, text_style style, const char *right)
{
    rule_to(out, 2);
    if (*left)
        printer_write(out, STYLE_BOLD, " %s ", left);
    if (*right && fits(out, width_of(right) + 5)) {
        rule_to(out, out->width - KB_MIN(out->width, width_of(right) + 4));
        printer_write(out, style, " %s ", right);
    }
    rule_to(out, out->width);
    printer_newline(out);
}

static kb_phrase activity(const char *doing, const study_worker *worker)
{
    char spinner = "|/-\\"[worker->ticks % 4];
    if (worker->ticks < 2 * STUDY_TICKS_A_SECOND)
        return kb_say("%s %c", doing, spinner);
    return kb_say("%s, %u s %c", doing, worker->ticks / STUDY_TICKS_A_SECOND, spinner);
}

/* Shown, since a save may change nothing else on the screen. */
static kb_phrase time_of_day(time_t when)
{
    kb_phrase text = {0};
    struct tm parts;
    if (localtime_r(&when, &parts))
        strftime(text.text, sizeof text.text, "%T", &parts);
    return text;
}

static void write_status(printer *out, const study_session *s, watch_view shown)
{
    static const char *const views[] = {
        [VIEW_TASK] = "task",       [VIEW_REPORT] = "check",    [VIEW_HINTS] = "hints",
        [VIEW_READING] = "chapter", [VIEW_PROFILE] = "profile", [VIEW_SOLUTION] = "solution",
        [VIEW_LIST] = "exercises",  [VIEW_KEYS] = "keys"};
    const char *view = views[shown];
    verdict last = s->checked.graded.result.verdict;
    if (s->checking.state == WORKER_RUNNING)
        write_rule(out, view, STYLE_WARN,
                   activity(s->checking.stage.has_passed_small_cases ? "confirming" : "checking",
                            &s->checking)
                       .text);
    else if (s->profile.state == WORKER_RUNNING)
        write_rule(out, view, STYLE_WARN, activity("profiling", &s->profile).text);
    else if (s->checked.state == WORKER_NONE)
        write_rule(out, view, STYLE_DIM, "waiting for a save");
    else
        write_rule(
            out, view, verdict_style(last),
            kb_say("%s at %s", verdict_name(last), time_of_day(s->checked.done_at).text).text);
}

void frame_write_header(printer *out, const watch *w)
{
    write_title(out, &w->session);
    write_reading(out, &w->session.reading);
    write_files(out, &w->session);
    write_status(out, &w->session, w->view);
}

typedef struct {
    const char *key, *does;
    int rank; /* the highest are dropped first when the line is too short; 0 hides it */
} key_label;

static void write_labels(printer *out, const key_label *labels, size_t count)
{
    int last_rank = (int)count + 1;
    for (size_t width = SIZE_MAX; width > out->width + 2 && last_rank > 1;) {
        last_rank--;
        width = 0;
        for (size_t i = 0; i < count; i++)
            if (labels[i].rank && labels[i].rank <= last_rank)
                width += strlen(labels[i].key) + strlen(labels[i].does) + 3;
    }
    for (size_t i = 0; i < count; i++) {
        if (labels[i].rank && labels[i].rank <= last_rank) {
            printer_write(out, STYLE_GUIDE, "%s%s", out->column ? "  " : "", labels[i].key);
            printer_write(out, STYLE_PLAIN, " %s", labels[i].does);
        }
    }
}

static void write_keys(printer *out, const watch *w)
{
    static const key_label for_list[] = {
        {"Up/Down", "choose", 3}, {"Enter", "open", 1}, {"Esc", "close", 2}, {"q", "quit", 4}};
    bool is_solved = study_progress(&w->session, w->session.exercise)->solved;
    const key_label usual[] = {
        {is_solved ? "v" : "h", is_solved ? "solution" : "hint", 3},
        {"t", "task", w->view == VIEW_TASK ? 0 : 5},
        {"c", "check", w->view == VIEW_REPORT ? 0 : 4},
        {"r", "read", w->view == VIEW_READING ? 0 : 10},
        {"p", "profile", w->view == VIEW_PROFILE ? 0 : 9},
        {"l", "list", 7},
        {is_solved ? "n" : "s", is_solved ? "next" : "skip", 6},
        {"b", "back", 8},
        {"?", "keys", 2},
        {"q", "quit", 1},
    };
    if (w->view == VIEW_LIST)
        write_labels(out, for_list, KB_COUNT(for_list));
    else
        write_labels(out, usual, KB_COUNT(usual));
}

void frame_write_footer(printer *out, const watch *w, frame_overflow overflow)
{
    kb_text more = {0};
    if (overflow.below)
        kb_text_printf(&more, "%zu more line%s: Space", overflow.below,
                       overflow.below == 1 ? "" : "s");
    else if (overflow.above)
        kb_text_printf(&more, "more above: Up");
    if (overflow.is_cut)
        kb_text_printf(&more, "%swider: Left, Right", more.length ? "; " : "");
    write_rule(out, "", STYLE_PLAIN, kb_text_string(&more));
    kb_text_free(&more);
    if (*w->session.notice.text)
        printer_write(out, STYLE_WARN, "%s", w->session.notice.text);
    else
        write_keys(out, w);
    printer_newline(out);
}
