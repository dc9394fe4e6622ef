/* `watch`: waits for keys, saves and results, and draws what follows from them. */
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/views/views.h"
#include "cli/watch/terminal.h"
#include "cli/watch/watch.h"

static void follow(watch *w, study_event event)
{
    w->has_new_page |= event != STUDY_NO_NEWS;
    if (event == STUDY_SAVED)
        w->confirming = 0;
    if (event == STUDY_SAVED || event == STUDY_MOVED_ON)
        watch_show(w, event == STUDY_SAVED ? VIEW_REPORT : VIEW_TASK);
}

/* Waits for one key, or for news of the session. False when the input ends. */
static bool handle_event(watch *w, bool has_input, bool is_full_screen)
{
    struct pollfd sources[] = {{w->session.descriptor, POLLIN, 0},
                               {has_input ? STDIN_FILENO : -1, POLLIN, 0}};
    poll(sources, KB_COUNT(sources), -1);
    if (sources[0].revents) {
        study_event event = study_update(&w->session);
        follow(w, event);
        if (event != STUDY_NO_NEWS)
            return has_input;
    }
    if (!sources[1].revents)
        return has_input;
    int key = key_read();
    /* In a pipe each key comes on a line of its own. */
    if (key != KEY_END_OF_INPUT && (is_full_screen || key != '\n'))
        watch_press(w, key);
    return key != KEY_END_OF_INPUT;
}

static void run_loop(watch *w)
{
    bool is_full_screen = terminal_open();
    bool has_input =
        is_full_screen || !isatty(STDIN_FILENO) || tcgetpgrp(STDIN_FILENO) == getpgrp();
    watch_show_usual_view(w);
    while (!w->is_finished && (has_input || !is_full_screen)) {
        (is_full_screen ? screen_draw : screen_print)(w);
        has_input = handle_event(w, has_input, is_full_screen);
    }
    terminal_close();
    free(w->page);
    kb_text_free(&w->drawn);
}

static exit_code watch_from(study_book *book, const cli_options *options, const exercise *first)
{
    if (workspace_furnish(book, NULL) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    cli_rebuild_progress(book);
    fflush(stdout);
    watch w = {0};
    judge_request asked = {.exercise = first, .device = options->device, .seed = options->seed};
    if (study_open(&w.session, book, asked) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    run_loop(&w);
    tally sum = tally_up(&book->all, w.session.states, w.session.track, NULL);
    char *command = study_command("watch", NULL);
    printf("%zu of %zu solved, %.5g points. To carry on: %s\n", sum.solved, sum.count, sum.score,
           command);
    free(command);
    study_close(&w.session);
    return EXIT_PASS;
}

const cli_command watch_command = {
    .name = "watch",
    .arguments = "[NAME]",
    .summary = "Checks on every save, and takes you through the book",
    .details = "It shows what to read and which file to edit, and moves on once you have full\n"
               "marks. Keys: h hint, p profile, l list, s skip, b back, q quit, ? the rest.\n"
               "Without NAME it carries on where you stopped. In a pipe it prints each report.\n\n"
               "Examples:\n"
               "  kernelbook watch\n"
               "  kernelbook watch transpose --device cuda\n",
    .options = OPTION_LANG | OPTION_DEVICE | OPTION_SEED,
    .most_arguments = 1,
    .with_exercise = watch_from,
};
