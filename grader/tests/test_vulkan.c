/* Chapter 9's Vulkan: the lab's part, and what vulkan-barriers accepts and refuses. */
#include <stdlib.h>
#include <string.h>

#include "base/base.h"
#include "judge/judge.h"
#include "judging.h"

enum { RANDOM_BARRIERS = 12 };

#define NEEDS_VULKAN()                                                                             \
    NEEDS_SIMULATOR();                                                                             \
    SKIP_UNLESS(!exercise_named("vulkan-barriers")->missing_packages, "Vulkan is not installed")

/* ---- The exercise ---- */

/* A submission is this, and then one step to a line. */
static const char PRELUDE[] =
    "#include \"upload_job.h\"\n"
    "#define S(name) VK_PIPELINE_STAGE_##name##_BIT\n"
    "#define A(name) VK_ACCESS_##name##_BIT\n"
    "#define COPY VkDeviceSize room = job->staging_size - job->offset, head = job->size < room ? "
    "job->size : room; vkCmdCopyBuffer(c, job->staging, job->x, 1 + (head < job->size), "
    "(VkBufferCopy[]){{job->offset, 0, head}, {0, head, job->size - head}})\n"
    "#define RUN vkCmdDispatch(c, job->groups, 1, 1)\n"
    "#define STAGES(s, d) vkCmdPipelineBarrier(c, s, d, 0, 0, 0, 0, 0, 0, 0)\n"
    "#define GLOBAL(s, sa, d, da) vkCmdPipelineBarrier(c, s, d, 0, 1, "
    "&(VkMemoryBarrier){VK_STRUCTURE_TYPE_MEMORY_BARRIER, 0, sa, da}, 0, 0, 0, 0)\n"
    "#define RANGE(s, sa, d, da, ...) vkCmdPipelineBarrier(c, s, d, 0, 0, 0, 1, "
    "&(VkBufferMemoryBarrier){VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER, 0, sa, da, 0, 0, "
    "__VA_ARGS__}, 0, 0)\n"
    "#define X_RANGE(...) RANGE(S(TRANSFER), A(TRANSFER_WRITE), S(COMPUTE_SHADER), "
    "A(SHADER_READ), __VA_ARGS__)\n"
    "#define Y_RANGE(...) RANGE(S(COMPUTE_SHADER), A(SHADER_WRITE), S(HOST), A(HOST_READ), "
    "__VA_ARGS__)\n"
    "#define COPIED X_RANGE(job->x, 0, VK_WHOLE_SIZE)\n"
    "#define COMPUTED Y_RANGE(job->y, 0, VK_WHOLE_SIZE)\n"
    "void record_upload(VkCommandBuffer c, const upload_job *job) {\n#line 1\n";

/* Runs one case. The `#line` makes step N report line N. */
static const judge_result *submit(const char *steps)
{
    char *text = kb_format("%s%s;\n}\n", PRELUDE, steps);
    const char *path = file_holding("mine.c", text);
    free(text);
    return judged((judge_request){
        .exercise = exercise_named("vulkan-barriers"), .host_path = path, .case_name = "wraps"});
}

static const char *const LEGAL[] = {
    "COPY; COPIED; RUN; COMPUTED",
    "GLOBAL(S(HOST), A(HOST_WRITE), S(ALL_COMMANDS), A(MEMORY_READ)); COPY; COPIED; RUN; COMPUTED",
    "COPY; COPIED; RUN; Y_RANGE(job->y, 8, VK_WHOLE_SIZE); Y_RANGE(job->y, 0, 8)",
    "COPY; COPIED; RUN; GLOBAL(S(COMPUTE_SHADER), A(MEMORY_WRITE), S(ALL_COMMANDS) | S(HOST), "
    "A(MEMORY_READ))",
    /* Chains: one barrier makes the write available, and the next makes it visible. */
    "COPY; GLOBAL(S(TRANSFER), A(TRANSFER_WRITE), S(TRANSFER), 0);"
    "GLOBAL(S(TRANSFER), 0, S(COMPUTE_SHADER), A(SHADER_READ)); RUN; COMPUTED",
    "COPY; COPIED; RUN; GLOBAL(S(COMPUTE_SHADER), A(SHADER_WRITE), S(TRANSFER), 0);"
    "GLOBAL(S(TRANSFER), 0, S(HOST), A(HOST_READ))",
};

START_TEST(legal_barriers_pass)
{
    NEEDS_VULKAN();
    assert_ruled(submit(LEGAL[_i]), VERDICT_PASS, NULL, 0);
}
END_TEST

#define BARRIER VERDICT_UNSAFE, "missing-barrier"
#define INVALID VERDICT_UNSAFE, "invalid-usage"

static const struct {
    const char *steps;
    verdict verdict;
    const char *kind;
    unsigned line;
    const char *words; /* in the message or the advice */
} FAULTS[] = {
    {"COPY;\nRUN;\nCOMPUTED", BARRIER, 2, "SYNC-HAZARD-READ-AFTER-WRITE"},
    {"COPIED;\nCOPY;\nRUN;\nCOMPUTED", BARRIER, 1, "after every copy"},
    {"COPY;\nSTAGES(S(ALL_COMMANDS), S(ALL_COMMANDS));\nRUN", BARRIER, 2, "Stages alone"},
    {"COPY;\nX_RANGE(job->x, 0, job->size / 4);\nRUN", BARRIER, 2, "byte 1000 of x"},
    {"COPY;\nGLOBAL(S(COMPUTE_SHADER), A(SHADER_READ), S(TRANSFER), A(TRANSFER_WRITE));\nRUN",
     BARRIER, 2, "who wrote"},
    {"COPY; COPIED;\nCOMPUTED;\nRUN", BARRIER, 2, "after the dispatch"},
    {"COPY; COPIED; RUN;\nY_RANGE(job->x, 0, VK_WHOLE_SIZE)", BARRIER, 2, "job->y"},
    {"COPY; COPIED; RUN;\nY_RANGE(job->y, 0, job->size - 4)", BARRIER, 2, "byte 3996 of y"},
    {"COPY; COPIED; RUN;\nGLOBAL(S(COMPUTE_SHADER), A(SHADER_READ), S(HOST), A(HOST_READ))",
     BARRIER, 2, "VK_ACCESS_SHADER_WRITE_BIT"},
    {"COPY; COPIED; RUN;\nGLOBAL(S(BOTTOM_OF_PIPE), A(MEMORY_WRITE), S(HOST), A(HOST_READ))",
     BARRIER, 2, "COMPUTE_SHADER"},
    {"COPY; COPIED; RUN; GLOBAL(S(COMPUTE_SHADER), A(SHADER_WRITE), S(COMPUTE_SHADER), 0);"
     "GLOBAL(S(TRANSFER), 0, S(HOST), A(HOST_READ))",
     BARRIER, 1, "stale"},
    {"COPY; COPIED; RUN;\nRUN; COMPUTED", VERDICT_WRONG, "rule", 2, "once"},
    {"COPY;\nvkCmdCopyBuffer(c, job->staging, job->x, 1, &(VkBufferCopy){0, 0, 4}); RUN", BARRIER,
     2, "WRITE-AFTER-WRITE"},
    {"RUN;\nCOPY;\nCOMPUTED", BARRIER, 2, "WRITE-AFTER-READ"},
    {"\nvkCmdCopyBuffer(c, job->x, job->staging, 1, &(VkBufferCopy){0, 0, 4}); RUN", INVALID, 2,
     "TRANSFER_SRC"},
    {"\nvkCmdPipelineBarrier(c, S(HOST), S(HOST), 0, 1, &(VkMemoryBarrier){0}, 0, 0, 0, 0); RUN",
     INVALID, 2, "sType"},
    {"COPY;\nX_RANGE(VK_NULL_HANDLE, 0, 4)", INVALID, 2, "does not exist"},
    {"COPY;\nX_RANGE(job->x, 0, 0); RUN", INVALID, 2, "VUID"},
    {"\nvkCmdCopyBuffer(c, job->staging, job->x, 1, NULL)", VERDICT_CRASH, "crash", 0, "null"},
    {"COPY; COPIED;\nvkCmdDispatch(c, 1, 1, 1)", VERDICT_WRONG, "rule", 2, "has 4 by 1"},
    {"COPY; COPIED; COMPUTED", VERDICT_WRONG, "rule", 0, "never runs"},
    {"for (int i = 0; i < 999; i++) COPIED", VERDICT_WRONG, "rule", 0, "full"},
    {"RUN; c->calls[0].part_count = 9", VERDICT_WRONG, "rule", 0, "written over"},
    {"\nvkCmdCopyBuffer(c, job->staging, job->x, 1, &(VkBufferCopy){job->offset, 0, 1000});\n"
     "COPIED; RUN; COMPUTED",
     VERDICT_WRONG, "mismatch", 2, "No region covers x[250]"},
};

START_TEST(a_fault_is_explained_on_its_line)
{
    NEEDS_VULKAN();
    const judge_result *result = submit(FAULTS[_i].steps);
    assert_ruled(result, FAULTS[_i].verdict, FAULTS[_i].kind, FAULTS[_i].line);
    const kb_finding *finding = result->findings;
    char *all = kb_format("%s %s", finding->message, finding->advice ? finding->advice : "");
    assert_contains(all, FAULTS[_i].words);
    free(all);
}
END_TEST

/* Between commands the layer can judge too, so there it cross-checks our reading of the rules. */
START_TEST(our_rules_agree_with_the_layer)
{
    static const char *const sources[] = {
        "S(TRANSFER), A(TRANSFER_WRITE)", "S(ALL_COMMANDS), A(MEMORY_WRITE)",
        "S(TRANSFER), A(TRANSFER_READ)",  "S(COMPUTE_SHADER), A(MEMORY_WRITE)",
        "S(BOTTOM_OF_PIPE), 0",           "S(TOP_OF_PIPE), 0"};
    static const char *const destinations[] = {"S(COMPUTE_SHADER), A(SHADER_READ)",
                                               "S(ALL_COMMANDS), A(MEMORY_READ)",
                                               "S(COMPUTE_SHADER), A(SHADER_WRITE)",
                                               "S(TRANSFER), A(MEMORY_READ)",
                                               "S(TOP_OF_PIPE), 0",
                                               "S(BOTTOM_OF_PIPE), 0"};
    NEEDS_VULKAN();
    kb_text steps = {0};
    kb_text_printf(&steps, "COPY;");
    for (uint64_t i = 0; i < 2; i++)
        kb_text_printf(&steps, "GLOBAL(%s, %s);", sources[kb_mix(_i, 2 * i) % KB_COUNT(sources)],
                       destinations[kb_mix(_i, 2 * i + 1) % KB_COUNT(destinations)]);
    kb_text_printf(&steps, "RUN; COMPUTED");
    const judge_result *result = submit(steps.data);
    const char *message = result->finding_count ? result->findings[0].message : "";
    bool both_object = strstr(message, "may read x") && strstr(message, "SYNC-HAZARD");
    ck_assert_msg(result->verdict == VERDICT_PASS || both_object, "%s: %s", steps.data, message);
    kb_text_free(&steps);
}
END_TEST

static void count_skips(void *context, const verify_step *step)
{
    *(int *)context += step->outcome == VERIFY_SKIPPED && strstr(step->detail, "libvulkan-dev");
}

START_TEST(without_vulkan_it_says_what_to_install)
{
    exercise ex = *exercise_named("vulkan-barriers");
    ex.missing_packages = "libvulkan-dev";
    const judge_result *result = judged((judge_request){.exercise = &ex});
    assert_ruled(result, VERDICT_NOT_CHECKED, "not-checked", 0);
    assert_contains(result->findings[0].advice, "apt-get install libvulkan-dev");
    int skips = 0;
    ck_assert_uint_eq(
        judge_verify(&ex, &(verify_options){.on_step = count_skips, .context = &skips}), 0);
    ck_assert_int_eq(skips, 1);
}
END_TEST

START_TEST(a_broken_helper_is_never_a_zero)
{
    NEEDS_VULKAN();
    exercise ex = *exercise_named("vulkan-barriers");
    const judge_result *result = judged((judge_request){.exercise = &ex, .size = "n=5000000"});
    assert_ruled(result, VERDICT_NOT_CHECKED, "not-checked", 0);
    assert_contains(result->findings[0].message, "n must be");
    ex.helper = "absent.c";
    result = judged((judge_request){.exercise = &ex});
    assert_ruled(result, VERDICT_NOT_CHECKED, "not-checked", 0);
    assert_contains(result->findings[0].message, "helper does not compile");
}
END_TEST

/* ---- The lab ---- */

/* Each script runs in a copy of the lab's Vulkan files, with a main() of its own. */
static const char LAB_PRELUDE[] =
    "spirv=$PWD/chapters/spirv.sh; copy=$(mktemp -d); cp chapters/09-*/vulkan* \"$copy\";"
    "cd \"$copy\"; unset KB_DEVICE;"
    "echo 'int vulkan_lab(void); int main(void) { return vulkan_lab(); }' >main.c;"
    "lab() { cc -std=c11 -D_GNU_SOURCE -Wall -Wextra -Werror *.c -ldl -o lab && ./lab; };";

static const struct {
    const char *script;
    int exit_code;
    const char *says;
} LABS[] = {
    {"lab | grep -c ' 0  silent$'", 0, "4\n"},
    {"lab | grep 'copy -> shader'", 0, "SYNC-HAZARD-READ-AFTER-WRITE"},
    {"sed -i 's/&e->x, COPY_WRITE/\\&e->staging, COPY_WRITE/' vulkan_lab.c;"
     "lab",
     1, "Hazard"},
    {"sed -i 's/+ 1.0/+ 2.0/' *.comp && sh \"$spirv\" *.comp && lab", 1, "1048576  silent"},
    {"export VK_ICD_FILENAMES=/nowhere VK_DRIVER_FILES=/nowhere; lab", 0, "lacks the driver"},
    {"export VK_LAYER_PATH=/nowhere; lab", 0, "install vulkan-validationlayers"},
    {"sed -i s/libvulkan.so/libabsent.so/ *.c; lab", 0, "lacks the loader"},
    {"sed -i s/vulkan_core.h/absent.h/ *.h; lab", 0, "lacks the headers"},
};

static void expect_of_lab(const char *script, int exit_code, const char *words)
{
    char *whole = kb_format("exec 2>&1; %s %s", LAB_PRELUDE, script);
    kb_process_result result = {0};
    kb_process_desc desc = {.argv = (const char *[]){"sh", "-c", whole, NULL}};
    ck_assert_int_eq(kb_process_run(&desc, &result), KB_OK);
    const char *output = kb_text_string(&result.output);
    ck_assert_msg(result.exit_code == exit_code && strstr(output, words), "exit %d: %.2000s",
                  result.exit_code, output);
    kb_process_result_free(&result);
    free(whole);
}

START_TEST(the_lab_checks_itself_and_says_what_is_missing)
{
    NEEDS_VULKAN();
    expect_of_lab(LABS[_i].script, LABS[_i].exit_code, LABS[_i].says);
}
END_TEST

/* With no compiler in PATH, the script succeeds only if it has nothing to do. */
START_TEST(the_committed_spirv_is_current)
{
#define WITHOUT_COMPILER                                                                           \
    "for tool in sh basename cksum head; do ln -s \"$(command -v $tool)\" .; done; PATH=$PWD sh "  \
    "\"$spirv\" *.comp"
    expect_of_lab(WITHOUT_COMPILER " || { echo 'run make shaders'; exit 1; }", 0, "");
    expect_of_lab("echo >>vulkan_scale.comp;" WITHOUT_COMPILER, 1, "install glslang-tools");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("vulkan");
    TCase *barriers = tcase_create("barriers"), *rules = tcase_create("rules"),
          *lab = tcase_create("lab");
    tcase_add_loop_test(barriers, legal_barriers_pass, 0, KB_COUNT(LEGAL));
    tcase_add_loop_test(barriers, a_fault_is_explained_on_its_line, 0, KB_COUNT(FAULTS));
    tcase_add_test(barriers, without_vulkan_it_says_what_to_install);
    tcase_add_test(barriers, a_broken_helper_is_never_a_zero);
    tcase_add_loop_test(rules, our_rules_agree_with_the_layer, 0, RANDOM_BARRIERS);
    tcase_add_loop_test(lab, the_lab_checks_itself_and_says_what_is_missing, 0, KB_COUNT(LABS));
    tcase_add_test(lab, the_committed_spirv_is_current);
    suite_add_tcase(suite, barriers);
    suite_add_tcase(suite, rules);
    suite_add_tcase(suite, lab);
    return suite;
}
