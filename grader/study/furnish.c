/* Fills a workspace: every exercise, the editors' settings and a Makefile. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/judge.h"
#include "study/progress.h"
#include "term/term.h"

/* Appends a flag that ends in a path. YAML reads a JSON string. */
static void add_path_flag(kb_text *text, const char *flag, const char *folder, const char *rest)
{
    json_t *word = json_sprintf("%s%s%s", flag, folder, rest);
    char *quoted = json_dumps(word, JSON_ENCODE_ANY);
    if (quoted)
        kb_text_printf(text, "    - %s\n", quoted);
    free(quoted);
    json_decref(word);
}

/* `except` may be NULL. */
static void add_section(kb_text *text, const char *pattern, const char *except, const char *flags)
{
    kb_text_printf(text, "---\nIf:\n  PathMatch: %s\n", pattern);
    if (except)
        kb_text_printf(text, "  PathExclude: %s\n", except);
    kb_text_printf(text, "CompileFlags:\n  Add:\n");
    for (size_t size; (size = strcspn(flags, " ")) > 0; flags += size + (flags[size] == ' '))
        kb_text_printf(text, "    - %.*s\n", (int)size, flags);
}

#define CUDA_FLAGS                                                                                 \
    "-xcuda -std=c++17 --cuda-gpu-arch=sm_80 -nocudainc -nocudalib --cuda-path=/nonexistent "

/* With the simulator's own headers, so that it needs no toolkit. A whole program has other headers
 * than a file of kernels. */
static void add_cuda_sections(kb_text *text, const catalogue *all, const char *tools)
{
    kb_text programs = {0};
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++)
        if (ex->is_program && ex->languages == KB_CUDA)
            kb_text_printf(&programs, "%s.*/%s\\.cu", programs.length ? "|" : "", ex->name);

    add_section(text, ".*\\.cuh?", programs.data,
                CUDA_FLAGS
                "--cuda-device-only -nostdlibinc -Xclang -target-feature -Xclang +ptx70");
    add_path_flag(text, "-isystem", tools, "/lang/include");
    add_path_flag(text, "--include=", tools, "/lang/cuda_prelude.h");
    if (programs.data) {
        add_section(text, programs.data, NULL,
                    CUDA_FLAGS "--cuda-host-only -Xclang -target-sdk-version=11.0");
        add_path_flag(text, "-I", tools, "/cudart");
        add_path_flag(text, "-isystem", tools, "/lang");
        add_path_flag(text, "--include=", tools, "/cudart/kb_program_prelude.h");
    }
    kb_text_free(&programs);
}

static char *clangd_settings(const catalogue *all)
{
    char *tools = kb_tools_dir(), *headers = judge_headers_dir(tools, all->tree);
    kb_text text = {0};
    kb_text_printf(&text, "# Lets clangd read kernels and host code as kernelbook does.\n"
                          "# `kernelbook init` renews this file, unless you have changed it.\n"
                          "Diagnostics:\n  ClangTidy:\n    Remove: [\"*\"]\n"
                          "CompileFlags:\n  Add:\n    - -Wall\n    - -Wno-unused\n");
    add_path_flag(&text, "-I", headers, "/runtime/include");

    add_section(&text, ".*\\.cl", NULL, "-xcl -cl-std=CL1.2 --target=spir64");
    add_path_flag(&text, "--include=", tools, "/lang/opencl_prelude.h");

    add_cuda_sections(&text, all, tools);
    add_section(&text, ".*\\.[ch]", NULL, "-xc -std=gnu11 -D_GNU_SOURCE");
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
        if (!ex->helper) /* only these have headers of their own */
            continue;
        add_section(&text, kb_say("%s/%s/.*", ex->chapter, ex->name).text, NULL, "");
        add_path_flag(&text, "-I", ex->dir, "");
    }
    free(headers);
    free(tools);
    return kb_text_take(&text);
}

/* VS Code shows clangd only the files that it takes for C or C++. */
static char *vscode_settings(void)
{
    return kb_strdup("{\n"
                     "  \"files.associations\": {\"*.cl\": \"c\", \"*.cu\": \"cuda-cpp\"}\n"
                     "}\n");
}

/* The book and the tasks say `make check EX=add`, and that should work in any workspace. */
static char *makefile(void)
{
    char *dir = kb_program_dir(), *program = kb_format("%s/kernelbook", dir);
    kb_text word = {0}, text = {0};
    append_shell_word(&word, program);
    kb_text_printf(&text, "# The book's commands: make watch, make check EX=add, make lab CH=01.\n"
                          "# `kernelbook init` renews this file, unless you have changed it.\n"
                          "KERNELBOOK = ");
    for (const char *c = word.data; *c; c++)
        kb_text_printf(&text, *c == '$' ? "$%c" : *c == '#' ? "\\%c" : "%c", *c);
    kb_text_printf(&text, "%s",
                   "\nSTUDY = KB_FROM_MAKE=1 $(KERNELBOOK)\n"
                   "typed = $(if $(filter command line,$(origin $(1))),$(2) '$($(1))')\n"
                   "LANG_FLAG = $(call typed,LANGUAGE,--lang)\n"
                   "export EX CH\n\n"
                   ".PHONY: start track watch check hint profile solution reset lab progress list "
                   "doctor\n"
                   "start track:\n\t@$(STUDY) $@ $(LANG_FLAG)\n"
                   "watch check:\n"
                   "\t@$(STUDY) $@ $${EX:+\"$$EX\"} $(LANG_FLAG) $(call typed,DEVICE,--device)\n"
                   "hint profile solution reset:\n\t@$(STUDY) $@ $${EX:+\"$$EX\"} $(LANG_FLAG)\n"
                   "lab:\n"
                   "\t@$(STUDY) $@ $${CH:+\"$$CH\"} $(LANG_FLAG) $(call typed,DEVICE,--device)\n"
                   "progress list doctor:\n\t@$(STUDY) $@\n");
    kb_text_free(&word);
    free(program);
    free(dir);
    return kb_text_take(&text);
}

/* Frees the text. */
static kb_status offer(const workspace *space, const char *name, char *text, furnishing *report)
{
    bool is_ours = true;
    kb_status status = workspace_offer(space, name, text, &is_ours);
    if (!is_ours)
        report->own[report->own_count++] = name;
    free(text);
    return status;
}

static bool has_folder(const workspace *space, const exercise *ex)
{
    char *path = kb_format("%s/%s/%s", space->dir, ex->chapter, ex->name);
    bool found = saved_at(path) > 0;
    free(path);
    return found;
}

kb_status workspace_furnish(study_book *book, furnishing *report)
{
    workspace *space = &book->space;
    const catalogue *all = &book->all;
    furnishing unwanted;
    report = report ? report : &unwanted;
    *report = (furnishing){0};
    bool is_new = !space->exists;
    for (const exercise *ex = all->exercises; ex < all->exercises + all->count; ex++) {
        report->added += !has_folder(space, ex);
        report->edited += workspace_has_edits(space, ex);
        KB_TRY(workspace_top_up(space, ex));
    }
    /* From now on a missing progress file is a lost one. */
    if (is_new && report->edited == 0)
        KB_TRY(progress_declare_whole(space));
    KB_TRY(offer(space, ".clangd", clangd_settings(all), report));
    KB_TRY(offer(space, ".vscode/settings.json", vscode_settings(), report));
    return offer(space, "Makefile", makefile(), report);
}
