#include "cli/watch/frame.h"

#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "study/study.h"

enum { LONGEST_BAR = 12, LABEL_WIDTH = 6, TICKS_A_SECOND = 1000 / SAVES_TICK_MILLISECONDS };

static size_t width_of(const char *text)
{
    return kb_display_width(text, strlen(text));
}

static bool fits(const printer *out, size_t columns)
{
    return !out->width || out->column + columns <= out->width;
}

/* The bar is the chapter's, with a mark for each exercise, so that every pass shows. */
static void write_title(printer *out, const desk *d)
{
    const exercise *ex = d->exercise;
    tally book = tally_up(&d->book->all, d->states, d->track, NULL);
    tally chapter = tally_up(&d->book->all, d->states, d->track, ex->chapter);
    kb_phrase count =
        kb_say("  %s%s%zu/%zu solved", d->track == TRACK_BOTH ? "" : track_name(d->track),
               d->track == TRACK_BOTH ? "" : ", ", book.solved, book.count);
    printer_write(out, STYLE_BOLD, "%s", ex->name);
    printer_write(out, STYLE_DIM, "%s", ex->is_core ? "" : " (optional)");

    kb_phrase title = kb_say("  %s ", d->reading.chapter_title);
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
static void write_files(printer *out, const desk *d)
{
    const exercise *ex = d->exercise;
    bool has_kernel = ex->edits & EDIT_KERNEL;
    const char *extension = has_kernel ? exercise_extension((kb_language)d->languages) : "c";
    char *path = workspace_file(&d->book->space, ex, extension);
    kb_text others = {0};
    if (has_kernel && d->languages == TRACK_BOTH)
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

static kb_phrase activity(const char *doing, const worker *w)
{
    char spinner = "|/-\\"[w->ticks % 4];
    if (w->ticks < 2 * TICKS_A_SECOND)
        return kb_say("%s %c", doing, spinner);
    return kb_say("%s, %u s %c", doing, w->ticks / TICKS_A_SECOND, spinner);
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

static void write_status(printer *out, const desk *d)
{
    static const char *const views[] = {
        [VIEW_TASK] = "task",       [VIEW_REPORT] = "check",    [VIEW_HINTS] = "hints",
        [VIEW_READING] = "chapter", [VIEW_PROFILE] = "profile", [VIEW_SOLUTION] = "solution",
        [VIEW_LIST] = "exercises",  [VIEW_KEYS] = "keys"};
    const char *view = views[d->view];
    verdict last = d->checked.outcome.verdict;
    text_style style = last == VERDICT_PASS          ? STYLE_GOOD
                       : last == VERDICT_NOT_CHECKED ? STYLE_WARN
                                                     : STYLE_BAD;
    if (d->checking.state == WORKER_BUSY)
        write_rule(out, view, STYLE_WARN, activity("checking", &d->checking).text);
    else if (d->profile.state == WORKER_BUSY)
        write_rule(out, view, STYLE_WARN, activity("profiling", &d->profile).text);
    else if (d->checked.state == WORKER_NONE)
        write_rule(out, view, STYLE_DIM, "waiting for a save");
    else
        write_rule(
            out, view, style,
            kb_say("%s at %s", verdict_name(last), time_of_day(d->checked.done_at).text).text);
}

void frame_write_header(printer *out, const desk *d)
{
    write_title(out, d);
    write_reading(out, &d->reading);
    write_files(out, d);
    write_status(out, d);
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

static void write_keys(printer *out, const desk *d)
{
    static const key_label for_list[] = {
        {"Up/Down", "choose", 3}, {"Enter", "open", 1}, {"Esc", "close", 2}, {"q", "quit", 4}};
    bool is_solved = desk_state(d, d->exercise)->solved;
    const key_label usual[] = {
        {is_solved ? "v" : "h", is_solved ? "solution" : "hint", 3},
        {"t", "task", d->view == VIEW_TASK ? 0 : 5},
        {"c", "check", d->view == VIEW_REPORT ? 0 : 4},
        {"r", "read", d->view == VIEW_READING ? 0 : 10},
        {"p", "profile", d->view == VIEW_PROFILE ? 0 : 9},
        {"l", "list", 7},
        {is_solved ? "n" : "s", is_solved ? "next" : "skip", 6},
        {"b", "back", 8},
        {"?", "keys", 2},
        {"q", "quit", 1},
    };
    if (d->view == VIEW_LIST)
        write_labels(out, for_list, KB_COUNT(for_list));
    else
        write_labels(out, usual, KB_COUNT(usual));
}

void frame_write_footer(printer *out, const desk *d, frame_overflow overflow)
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
    if (*d->notice.text)
        printer_write(out, STYLE_WARN, "%s", d->notice.text);
    else
        write_keys(out, d);
    printer_newline(out);
}
