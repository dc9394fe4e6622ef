/* From source to an LLVM module, by the clang that matches the LLVM we link. */
#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "base/base.h"
#include "diagnostic/diagnostic.h"
#include "sim/frontend/llvm/ir.h"
#include "sim/frontend/llvm/stages.h"
#include "sim/sim.h"

enum { CLANG_CPU_SECONDS = 5, CLANG_MEMORY_MIB = 1024, MAX_LOG = 32768 };

static const char common_flags[] =
    "-O0 -Xclang -disable-O0-optnone -emit-llvm -c -o - "
    /* The pattern that clang would store into fresh variables shows us where they are unset. */
    "-ftrivial-auto-var-init=pattern "
    /* For alignment.c and rule_marks.c: nothing is inlined yet, every struct is described, and
     * copies of structs are marked, which at -O0 only a sanitizer that never runs brings about. */
    "-Xclang -disable-llvm-passes -Xclang -debug-info-kind=standalone -Xclang -fsanitize=thread "
    /* Findings name lines and variables. */
    "-g -fdebug-compilation-dir=. -fno-discard-value-names "
    "-fno-color-diagnostics -fno-crash-diagnostics -Xclang -disable-pragma-debug-crash "
    "-ferror-limit=8 -Wall -Wno-unused-function -Wno-unknown-pragmas "
    "-Wno-unused-but-set-variable -Wno-unused-variable -Wno-uninitialized";

static const char opencl_flags[] = "-x cl -cl-std=CL1.2 -target spir64 -fgnu89-inline";

static const char cuda_flags[] =
    "-x cuda --cuda-device-only --cuda-gpu-arch=sm_80 -Xclang -target-feature -Xclang +ptx70 "
    "-nocudainc -nocudalib --cuda-path=/nonexistent -std=c++17 -Wno-c++11-narrowing -Wno-register";

typedef struct {
    char **words;
    size_t count;
} command;

static void add_word(command *line, char *word)
{
    *KB_PUSH(line->words, line->count) = word;
}

static void add_flags(command *line, const char *flags)
{
    for (size_t length; *flags; flags += length + (flags[length] == ' ')) {
        length = strcspn(flags, " ");
        add_word(line, kb_format("%.*s", (int)length, flags));
    }
}

const char *lower_clang(void)
{
    const char *chosen = getenv("KB_CLANG");
    return chosen && *chosen ? chosen : KB_CLANG;
}

static void add_headers(command *line, bool is_cuda, const char *home)
{
    if (is_cuda)
        add_word(line, kb_format("-isystem%s/lang/include", home));
    add_flags(line, "-nostdlibinc -include");
    add_word(line, kb_format("%s/lang/%s_prelude.h", home, is_cuda ? "cuda" : "opencl"));
}

static command clang_command(const lower_request *request, const char *home)
{
    bool is_cuda = request->language == KB_CUDA;
    command line = {0};

    add_word(&line, kb_strdup(lower_clang()));
    add_flags(&line, is_cuda ? cuda_flags : opencl_flags);
    add_flags(&line, common_flags);
    if (!request->is_program)
        add_headers(&line, is_cuda, home);
    for (size_t i = 0; i < request->flag_count; i++) {
        bool is_single = strcmp(request->flags[i], "-D" KB_SIM_SINGLE_CONSTANTS) == 0;
        add_word(&line, kb_strdup(is_single ? "-cl-single-precision-constant" : request->flags[i]));
    }
    add_word(&line, kb_strdup(request->is_program ? request->name : "-"));
    add_word(&line, NULL);
    return line;
}

/* clang reads standard input, so a directive gives the text its real name. */
static kb_text named_source(const lower_request *request)
{
    kb_text text = {0};
    kb_text_printf(&text, "#line 1 \"");
    for (const unsigned char *c = (const unsigned char *)request->name; *c; c++)
        kb_text_printf(&text, *c < ' ' || *c > '~' || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
    kb_text_printf(&text, "\"\n%s\n", kb_text_string(&request->source));
    return text;
}

/* The learner's line is the error's own, the #include above it, or a note below it. */
static unsigned line_to_blame(const kb_log *log, const kb_log_entry *error, const char *file)
{
    for (const kb_log_entry *e = error + 1; e-- > log->entries;)
        if ((e == error || e->kind == KB_LOG_INCLUDE) && strcmp(e->file, file) == 0)
            return e->line;
    for (const kb_log_entry *e = error; e < log->entries + log->count; e++)
        if (strcmp(e->file, file) == 0)
            return e->line;
    return 1;
}

static bool report_unsupported(const lower_request *request, const char *text)
{
    kb_log log = kb_log_parse(text);
    const kb_log_entry *error = kb_log_first(&log, KB_LOG_ERROR);
    kb_source_kind source = request->language == KB_CUDA ? KB_CUDA_SOURCE : KB_OPENCL_SOURCE;
    kb_phrase what;
    /* The mark is our headers' word, not the source's. */
    bool is_ours = error && kb_log_is_unsupported(error, source, &what) &&
                   !strstr(kb_text_string(&request->source), KB_UNSUPPORTED_MARK);
    if (is_ours)
        fprintf(stderr, "%s:%u: %s\n", request->name, line_to_blame(&log, error, request->name),
                what.text);
    kb_log_free(&log);
    return is_ours;
}

/* clang catches the signal that says so, and then looks as if it had crashed. */
static bool ran_out_of_time(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec >= CLANG_CPU_SECONDS - 2;
}

static lower_exit judge_clang(const lower_request *request, const kb_process_result *result)
{
    const char *log = kb_text_string(&result->errors);
    bool needs_cause = result->exit_code != 0 && !request->is_program;
    if (needs_cause && report_unsupported(request, log))
        return LOWER_UNSUPPORTED;
    if (needs_cause && (ran_out_of_time() || kb_log_has(log, KB_LOG_OUT_OF_MEMORY))) {
        fprintf(stderr, "%s:1:1: error: compiling this takes over %d s or %d MiB\n", request->name,
                CLANG_CPU_SECONDS, CLANG_MEMORY_MIB);
        return LOWER_COMPILE_ERROR;
    }
    fprintf(stderr, "%.*s", MAX_LOG, log);
    if (result->exit_code == 0)
        return LOWER_OK;
    /* clang also exits with 1 when it crashes or cannot start, but then counts no errors. */
    bool is_the_sources = result->exit_code == 1 && kb_log_has(log, KB_LOG_TOTAL);
    return is_the_sources ? LOWER_COMPILE_ERROR : LOWER_FAILED;
}

static bool lacks_function(LLVMModuleRef module, const char *name_part)
{
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f))
        if (LLVMIsDeclaration(f) && strstr(ir_name(f), name_part))
            return true;
    return false;
}

/* Functions that may be discarded are only read and linked if something calls them. */
static bool link_library(LLVMModuleRef module, const char *home, const char *width)
{
    char *path = kb_format("%s/lang/opencl%s.bc", home, width);
    char *message = NULL;
    LLVMMemoryBufferRef bytes = NULL;
    LLVMModuleRef library = NULL;

    bool ok = !LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) &&
              !LLVMGetBitcodeModuleInContext2(ir_context(), bytes, &library);
    if (ok) {
        for (LLVMValueRef f = LLVMGetFirstFunction(library); f; f = LLVMGetNextFunction(f))
            if (!LLVMIsDeclaration(f) && LLVMGetLinkage(f) == LLVMExternalLinkage)
                LLVMSetLinkage(f, LLVMLinkOnceODRLinkage);
        ok = !LLVMLinkModules2(module, library);
    }
    if (!ok)
        fprintf(stderr, "cannot load %s; run make again\n", path);
    LLVMDisposeMessage(message);
    free(path);
    return ok;
}

/* Each vector width has a library of its own, which calls only the scalar one. */
static bool link_opencl_builtins(LLVMModuleRef module, const char *home)
{
    static const char *const widths[] = {"2", "3", "4", "8", "16"};
    for (size_t i = 0; i < KB_COUNT(widths); i++) {
        char mangled[8];
        snprintf(mangled, sizeof mangled, "Dv%s_", widths[i]);
        if (lacks_function(module, mangled) && !link_library(module, home, widths[i]))
            return false;
    }
    return link_library(module, home, "");
}

static bool names_lacking_header(const char *text)
{
    kb_log log = kb_log_parse(text);
    bool found = false;
    for (size_t i = 0; i < log.count; i++)
        found |= strstr(log.entries[i].message, KB_UNSUPPORTED_MARK "the header") != NULL;
    kb_log_free(&log);
    return found;
}

/* A header that we lack does no harm if nothing of it is used. Only success shows that, so any
 * other outcome leaves the first attempt's result. */
static void retry_without_headers(command *line, kb_process_desc clang, kb_process_result *result)
{
    if (!names_lacking_header(kb_text_string(&result->errors)))
        return;
    line->words[line->count - 1] = kb_strdup("-DKB_OMIT_HEADERS");
    add_word(line, NULL);
    clang.argv = (const char *const *)line->words;
    kb_process_result second = {0};
    bool compiles = kb_process_run(&clang, &second) == KB_OK && second.exit_code == 0;
    kb_process_result_free(compiles ? result : &second);
    if (compiles)
        *result = second;
}

lower_exit lower_compile(const lower_request *request, LLVMModuleRef *out)
{
    char *home = kb_program_dir();
    command line = clang_command(request, home);
    kb_text source = named_source(request);
    kb_process_result result = {0};
    kb_process_desc clang = {
        .argv = (const char *const *)line.words,
        .input = source.data,
        .input_size = source.length,
        .cpu_seconds = request->is_program ? 0 : CLANG_CPU_SECONDS,
        .memory_limit = request->is_program ? 0 : (size_t)CLANG_MEMORY_MIB << 20,
    };

    lower_exit status = LOWER_FAILED;
    if (kb_process_run(&clang, &result) == KB_OK) {
        if (result.exit_code != 0 && !request->is_program)
            retry_without_headers(&line, clang, &result);
        status = judge_clang(request, &result);
    } else {
        fprintf(stderr, "%s\n", kb_last_error());
    }

    if (status == LOWER_OK) {
        LLVMMemoryBufferRef bitcode = LLVMCreateMemoryBufferWithMemoryRange(
            result.output.data, result.output.length, request->name, false);
        if (LLVMParseBitcodeInContext2(ir_context(), bitcode, out) ||
            (request->language == KB_OPENCL && !link_opencl_builtins(*out, home)))
            status = LOWER_FAILED;
        LLVMDisposeMemoryBuffer(bitcode);
    }

    kb_process_result_free(&result);
    kb_text_free(&source);
    for (size_t i = 0; i < line.count; i++)
        free(line.words[i]);
    free((void *)line.words);
    free(home);
    return status;
}
