/* `watch`: waits for keys, saves and results, and draws what follows from them. */
#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/base.h"
#include "cli/next_steps.h"
#include "cli/watch/keys.h"
#include "cli/watch/screen.h"
#include "cli/watch/terminal.h"
#include "study/study.h"

static long long milliseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

static struct pollfd outcome_of(const worker *w)
{
    return (struct pollfd){w->state == WORKER_BUSY ? w->socket : -1, POLLIN, 0};
}

/* Handles one thing, since any of them may replace the workers. False when the input ends. */
static bool handle_event(desk *d, bool has_input, bool is_full_screen, int milliseconds)
{
    struct pollfd sources[] = {
        outcome_of(&d->checking), outcome_of(&d->profile), {has_input ? STDIN_FILENO : -1, POLLIN}};
    if (poll(sources, KB_COUNT(sources), milliseconds) <= 0)
        return has_input;
    if (sources[0].revents) {
        desk_finish_check(d);
    } else if (sources[1].revents) {
        worker_finish(&d->profile);
        d->has_new_page = true;
    } else {
        int key = key_read();
        if (key == KEY_END_OF_INPUT)
            return false;
        if (is_full_screen || key != '\n') /* there each key comes on a line of its own */
            desk_press(d, key);
    }
    return has_input;
}

static void run_loop(desk *d, bool is_full_screen)
{
    screen shown = {0};
    bool has_input =
        is_full_screen || !isatty(STDIN_FILENO) || tcgetpgrp(STDIN_FILENO) == getpgrp();
    long long next_tick = 0;
    while (!d->is_finished && (has_input || !is_full_screen)) {
        if (milliseconds_now() >= next_tick) {
            desk_tick(d);
            next_tick = milliseconds_now() + SAVES_TICK_MILLISECONDS;
        }
        if (is_full_screen)
            screen_draw(&shown, d);
        else
            screen_print(d);
        long long wait = next_tick - milliseconds_now();
        has_input = handle_event(d, has_input, is_full_screen, (int)KB_MAX(wait, 0));
    }
    screen_free(&shown);
}

static void say_goodbye(const desk *d)
{
    tally sum = tally_up(&d->book->all, d->states, d->track, NULL);
    char *command = study_command("watch", NULL);
    printf("%zu of %zu solved, %.5g points. To carry on: %s\n", sum.solved, sum.count, sum.score,
           command);
    free(command);
}

static exit_code watch(cli_book *book, const cli_options *options, const exercise *first)
{
    if (workspace_furnish(&book->space, &book->all, NULL) != KB_OK)
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    rebuild_progress(book);
    fflush(stdout);
    bool is_full_screen = terminal_open();
    desk d;
    desk_open(&d, book, options, first);
    run_loop(&d, is_full_screen);
    terminal_close();
    say_goodbye(&d);
    desk_close(&d);
    return EXIT_PASS;
}

static exit_code run_watch(const cli_options *options)
{
    return cli_with_exercise(options, watch);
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
    .run = run_watch,
};
