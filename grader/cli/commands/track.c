#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "cli/views/views.h"

static unsigned track_named(const char *name)
{
    return strcasecmp(name, "both") == 0 ? TRACK_BOTH : language_named(name);
}

bool cli_can_ask(void)
{
    return tcgetpgrp(STDIN_FILENO) == getpgrp() && isatty(STDOUT_FILENO);
}

static void write_option(printer *out, const char *name, const char *description)
{
    printer_write(out, STYLE_GUIDE, "  %-11s", name);
    printer_prose(out, STYLE_PLAIN, out->column, description);
    printer_newline(out);
}

/* 0 if the input ends first. */
static unsigned ask_for_track(void)
{
    printer out = printer_for(stdout);
    printer_prose(&out, STYLE_BOLD, 0, "Which language do you want to write kernels in?");
    fputs("\n\n", stdout);
    out.column = 0;
    write_option(&out, "1  CUDA", "NVIDIA's own; most machine-learning code is written in it");
    write_option(&out, "2  OpenCL",
                 "an open standard, for GPUs from AMD, Intel, NVIDIA and others");
    printer_newline(&out);
    printer_line(&out, STYLE_PLAIN, "Neither needs a GPU here, and you can change at any time.");

    unsigned track = 0;
    for (char line[64], word[16]; !track;) {
        printer_write(&out, STYLE_BOLD, "Type 1 or 2, or just Enter for CUDA: ");
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin))
            break;
        if (sscanf(line, "%15s", word) != 1 || strcmp(word, "1") == 0)
            track = KB_CUDA;
        else
            track = strcmp(word, "2") == 0 ? KB_OPENCL : track_named(word);
    }
    putchar('\n');
    return track;
}

static void write_track(unsigned track)
{
    char *command = study_command("track", NULL);
    if (track)
        printf("You are on the %s track%s. To change: %s\n", track_name(track),
               track == TRACK_BOTH ? "s" : "", command);
    else
        printf("You have not chosen a track. To choose: %s %s\n", command,
               getenv("KB_FROM_MAKE") ? "LANGUAGE=cu (or cl)" : "cu (or cl)");
    kb_language overriding = language_named(getenv("KB_LANG"));
    if (track && overriding && overriding != track)
        printf("But KB_LANG is set to %s in this terminal, and comes first.\n",
               track_name(overriding));
    free(command);
}

exit_code cli_choose_track(study_book *book, unsigned track)
{
    if (!track && cli_can_ask())
        track = ask_for_track();
    if (track && cli_need_workspace(book) != EXIT_PASS)
        return EXIT_NOT_CHECKED;
    /* The copies of the tasks are in the words of the track. */
    if (track &&
        (track_write(&book->space, track) != KB_OK || workspace_furnish(book, NULL) != KB_OK))
        return cli_fail(EXIT_NOT_CHECKED, "%s", kb_last_error());
    write_track(track_read(&book->space));
    return EXIT_PASS;
}

static exit_code change_track(study_book *book, const cli_options *options)
{
    unsigned track = options->language;
    if (options->argument_count > 0 && !(track = track_named(options->arguments[0])))
        return cli_fail(EXIT_USAGE, "a track is cu, cl or both, not \"%s\"", options->arguments[0]);
    return cli_choose_track(book, track);
}

const cli_command track_command = {
    .name = "track",
    .arguments = "[cu|cl|both]",
    .summary = "Chooses the language that checks, labs and hints follow",
    .details = "Given no language it asks, or in a pipe says which you follow. Nothing that\n"
               "you have solved is lost.\n\n"
               "Example:\n"
               "  kernelbook track cl\n",
    .options = OPTION_LANG,
    .most_arguments = 1,
    .with_book = change_track,
};
