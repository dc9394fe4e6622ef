#include "toolchain/recipe.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/base.h"
#include "compat/compat.h"
#include "sim/sim.h"

/* nvcc fuses a product with a sum, and results should round as they would there. */
static const char *const device_side[] = {"-ffp-contract=on", "-w", NULL};

/* With DWARF 5, addr2line puts the lines of an included file down to the includer. */
static const char *const any_object[] = {"-gdwarf-4", "-gline-tables-only",
                                         "-fno-optimize-sibling-calls", NULL};

/* Like code on two lines must stay apart, so that a finding can name one. */
static const char *const optimiser[] = {
    "-O1", "-mllvm", "-simplifycfg-sink-common=false", "-mllvm", "-enable-tail-merge=false", NULL};

/* A block's variables are left alone, since older programs often point into one that has ended. */
static const char *const sanitizer[] = {"-fsanitize=address", KB_COMPAT_SANITIZER_FLAGS,
                                        "-fno-omit-frame-pointer",
                                        "-fno-sanitize-address-use-after-scope", NULL};

void command_addf(command_line *line, const char *format, ...)
{
    line->words = kb_resize((void *)line->words, line->count + 2, sizeof(char *));
    line->words[line->count++] = KB_FORMAT_ARGUMENTS(format);
    line->words[line->count] = NULL;
}

void command_add(command_line *line, const char *word)
{
    command_addf(line, "%s", word);
}

void command_add_all(command_line *line, const char *const *words)
{
    for (; words && *words; words++)
        command_add(line, *words);
}

void command_free(command_line *line)
{
    for (size_t i = 0; i < line->count; i++)
        free(line->words[i]);
    free((void *)line->words);
    *line = (command_line){0};
}

kb_status recipe_open(const char *tools, recipe *out)
{
    *out = (recipe){.tools = kb_strdup(tools)};
    const char *chosen = getenv("KB_LOWER");
    out->lower = chosen && *chosen ? kb_strdup(chosen) : kb_format("%s/kb-lower", tools);
    kb_process_result asked = {0};
    kb_process_run(&(kb_process_desc){.argv = (const char *[]){out->lower, "--clang", NULL}},
                   &asked);
    if (asked.exit_code == 0)
        out->clang = kb_text_take(&asked.output);
    else
        kb_fail(KB_NO_DEVICE,
                "the simulator's compiler is missing (%s). It needs clang and LLVM 14 or later: "
                "`make start` installs them and builds it",
                out->lower);
    kb_process_result_free(&asked);
    return out->clang ? KB_OK : KB_NO_DEVICE;
}

void recipe_close(recipe *r)
{
    command_free(&r->flags);
    free(r->clang);
    free(r->lower);
    free(r->tools);
    *r = (recipe){0};
}

bool recipe_can_sanitize(void)
{
    const char *argv[] = {"cc", "-print-file-name=libasan.so", NULL};
    kb_process_result asked = {0};
    kb_process_run(&(kb_process_desc){.argv = argv}, &asked);
    bool found = kb_text_string(&asked.output)[0] == '/';
    kb_process_result_free(&asked);
    return found;
}

source_kind source_kind_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot ? dot + 1 : "";
    if (strcasecmp(extension, "cu") == 0)
        return SOURCE_CUDA;
    if (!strcmp(extension, "cpp") || !strcmp(extension, "cc") || !strcmp(extension, "cxx"))
        return SOURCE_CXX;
    return strcmp(extension, "c") == 0 ? SOURCE_C : SOURCE_NONE;
}

command_line recipe_kernels(const recipe *r, const char *source)
{
    command_line line = {0};
    command_add(&line, r->lower);
    command_add_all(&line, (const char *[]){"program", source, NULL});
    command_add_all(&line, command_argv(&r->flags));
    command_add_all(&line, device_side);
    command_add(&line, kb_sim_arch_flag().text);
    return line;
}

command_line recipe_object(const recipe *r, const char *source, const char *label,
                           const char *object)
{
    command_line line = {0};
    command_add_all(&line, (const char *[]){r->lower, "object", source, NULL});
    command_add_all(&line, command_argv(&r->flags));
    if (source_kind_of(source) == SOURCE_CUDA)
        command_add_all(
            &line, (const char *[]){"-Xclang", "-fcuda-include-gpubinary", "-Xclang", label, NULL});
    command_add_all(&line, any_object);
    command_add_all(&line, r->sanitize ? sanitizer : NULL);
    if (r->openmp)
        command_add(&line, "-fopenmp");
    command_add_all(&line, r->optimise ? optimiser : NULL);
    command_add_all(&line, (const char *[]){"-o", object, NULL});
    return line;
}

/* gcc links, since its sanitizer's library comes with it and clang's may not. The -u brings in the
 * CUDA library's settings and reports for the sanitizer, even if the program never calls CUDA. */
command_line recipe_link(const recipe *r, const char *const *inputs, const char *program)
{
    command_line line = {0};
    command_add_all(&line,
                    (const char *[]){"cc", "-no-pie", "-o", program, "-u", "cudart_poison", NULL});
    command_add(&line, KB_COMPAT_WRAP_CLOCKS);
    command_add_all(&line, inputs);
    char *opencl = kb_format("%s/kb-icd.lib", r->tools);
    if (access(opencl, R_OK) == 0)
        command_add(&line, opencl);
    free(opencl);
    command_addf(&line, "%s/kb-cudart.lib", r->tools);
    if (r->openmp)
        command_add(&line, "-l:libomp.so.5");
    if (r->sanitize)
        command_add(&line, "-fsanitize=address");
    command_add_all(&line, (const char *[]){"-l:libstdc++.so.6", "-lm", "-ldl", "-lpthread", NULL});
    return line;
}
