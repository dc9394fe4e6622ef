/* The language that a learner follows, kept in the workspace's .kernelbook/track. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "study/workspace.h"

/* chapters/lab.sh reads these too. */
static const char *const words[] = {
    [KB_OPENCL] = "cl\n", [KB_CUDA] = "cu\n", [TRACK_BOTH] = "both\n"};

static char *track_path(const workspace *space)
{
    return kb_format("%s/track", space->state_dir);
}

unsigned track_read(const workspace *space)
{
    char *path = track_path(space);
    kb_text text = {0};
    kb_read_file(path, 16, &text);
    unsigned track = TRACK_BOTH;
    while (track && strncmp(kb_text_string(&text), words[track], 2) != 0)
        track--;
    kb_text_free(&text);
    free(path);
    return track;
}

kb_status track_write(const workspace *space, unsigned track)
{
    char *path = track_path(space);
    kb_status status = kb_write_file(path, words[track], strlen(words[track]));
    free(path);
    return status;
}

const char *track_name(unsigned track)
{
    return track == KB_OPENCL ? "OpenCL" : track == KB_CUDA ? "CUDA" : "OpenCL and CUDA";
}

unsigned track_followed(const workspace *space)
{
    unsigned track = space->language ? space->language : language_named(getenv("KB_LANG"));
    track = track ? track : track_read(space);
    return track ? track : TRACK_BOTH;
}

unsigned track_for_exercise(const workspace *space, const exercise *ex)
{
    if (space->language & ex->languages)
        return space->language;
    unsigned track = track_followed(space);
    char *choice = track_path(space);
    double chosen_at = saved_at(choice), latest = 0;
    free(choice);

    unsigned found = ex->languages & track ? ex->languages & track : ex->languages;
    for (kb_language language = KB_OPENCL; language <= KB_CUDA; language++) {
        const char *extension = exercise_extension(language);
        char *path = workspace_file(space, ex, extension);
        double time = workspace_is_edited(space, ex, extension) ? saved_at(path) : 0;
        free(path);
        if (time > latest && ((language & track) || time >= chosen_at)) {
            latest = time;
            found = language;
        }
    }
    return found;
}
