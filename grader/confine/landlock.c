/* Which files a child may read and write. */
#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/base.h"
#include "confine/isolation.h"
#include "confine/policy.h"

/* The kernel's interface is spelled out, since distributions' headers lag behind their kernels. */
enum { CREATE_RULESET = 444, ADD_RULE, RESTRICT_SELF };
enum { ASK_VERSION = 1, RULE_PATH_BENEATH = 1 };
enum { SCOPE_ABSTRACT_SOCKETS = 1 << 0, SCOPE_SIGNALS = 1 << 1 };
enum {
    EXECUTE = 1 << 0,
    WRITE_FILE = 1 << 1,
    READ_FILE = 1 << 2,
    READ_DIR = 1 << 3,
    REFER = 1 << 13,    /* since version 2 */
    TRUNCATE = 1 << 14, /* since version 3 */
    READ = EXECUTE | READ_FILE | READ_DIR,
    FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
};

typedef struct {
    uint64_t files, network, scopes;
} ruleset_attributes;

typedef struct __attribute__((packed)) {
    uint64_t rights;
    int32_t fd;
} path_rule;

typedef struct {
    int fd;
    char **hidden; /* real paths */
    size_t hidden_count;
} ruleset_builder;

/* clang-format off */
static const char *const system_paths[] = {
    "/usr", "/bin", "/lib", "/lib64", "/opt", "/nix/store", "/gnu/store", "/proc",
    "/sys/devices/system", "/etc/ld.so.cache", "/etc/os-release", "/etc/debian_version",
    "/etc/lsb-release", "/dev/zero", "/dev/urandom", NULL};
/* Patterns. Students' work and copies of the book turn up in /opt, /usr/src and /usr/share, and
 * /proc shows other processes' arguments. */
static const char *const toolchain_paths[] = {
    "/{bin,lib,lib64}", "/usr/{,local/}{bin,lib,lib64,libexec,include}", "/usr/local/cuda*",
    "/usr/share/{pocl,vulkan,drirc.d,libdrm}", "/{nix,gnu}/store",
    "/opt/{cuda*,rocm*,intel,nvidia,rh}", "/opt/*/{,envs/*/}{bin,lib,lib64,libexec,include,*-linux-gnu}",
    "/proc/{cpuinfo,meminfo,stat,devices,modules,filesystems,sys/vm}", "/sys/devices/system",
    "/etc/{ld.so.cache,os-release,debian_version,lsb-release}", "/dev/{zero,urandom}", NULL};
static const char *const driver_paths[] = {
    "/sys", "/etc/OpenCL", "/etc/vulkan", "/etc/nvidia", "/run/nvidia", "/run/opengl-driver",
    "/dev/char", "/dev/random", "/proc/driver", NULL};
static const char *const driver_devices[] = {
    "/dev/{nvidia*,dri,kfd,dxg,accel,mali0}", NULL};
static const char *const shared_by_drivers[] = {"/dev/shm", "/proc/driver", NULL};
static const char *const driver_path_variables[] = {
    "CUDA_HOME", "CUDA_PATH", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_VENDOR_PATH", NULL};
/* clang-format on */

static long landlock_version(void)
{
    return syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
}

static uint64_t all_rights(void)
{
    long version = landlock_version();
    return (REFER - 1) | (version >= 2 ? REFER : 0) | (version >= 3 ? TRUNCATE : 0);
}

bool landlock_stops_signals(void)
{
    return landlock_version() >= 6;
}

static void add_rule(int ruleset, const char *path, uint64_t rights)
{
    path_rule rule = {.rights = rights, .fd = open(path, O_PATH | O_CLOEXEC)};
    if (rule.fd < 0) {
        kb_note_errno(path);
        return;
    }
    struct stat info;
    if (fstat(rule.fd, &info) == 0 && !S_ISDIR(info.st_mode))
        rule.rights &= FILE_RIGHTS;
    if (syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0) != 0)
        kb_note_errno(path);
    close(rule.fd);
}

static bool is_within(const char *path, const char *folder)
{
    const char *rest = kb_after(path, folder);
    return rest && (strlen(folder) == 1 || *rest == '/' || *rest == '\0');
}

static void allow(const ruleset_builder *builder, const char *path, uint64_t rights);

/* Whether that very path is concealed or, with `below`, one inside it. */
static bool conceals(const char *real, bool below)
{
    for (const char *const *path = confine_concealed(); path && *path; path++)
        if (is_within(*path, real) && (strcmp(*path, real) != 0) == below)
            return true;
    return false;
}

static void allow_entries(const ruleset_builder *builder, const char *folder, uint64_t rights)
{
    DIR *dir = opendir(folder);
    if (!dir) {
        kb_note_errno(folder);
        return;
    }
    for (struct dirent *entry; (entry = readdir(dir));) {
        if (entry->d_type == DT_LNK || !strcmp(entry->d_name, ".") || !strcmp(entry->d_name, ".."))
            continue;
        char *path = kb_format("%s/%s", folder, entry->d_name);
        if (!conceals(path, false))
            allow(builder, path, rights);
        free(path);
    }
    closedir(dir);
}

/* Landlock can only grant, so a folder that holds something hidden is granted entry by entry. */
static void allow(const ruleset_builder *builder, const char *path, uint64_t rights)
{
    char *real = realpath(path, NULL);
    if (!real)
        return;
    bool is_hidden = false, holds_hidden = conceals(real, true);
    for (size_t i = 0; i < builder->hidden_count; i++) {
        is_hidden |= is_within(real, builder->hidden[i]);
        holds_hidden |= is_within(builder->hidden[i], real);
    }
    if (!is_hidden && holds_hidden)
        allow_entries(builder, real, rights);
    else if (!is_hidden)
        add_rule(builder->fd, real, rights);
    free(real);
}

static void allow_all(const ruleset_builder *builder, const char *const *paths, uint64_t rights)
{
    for (; paths && *paths; paths++)
        allow(builder, *paths, rights);
}

static void allow_matches(const ruleset_builder *builder, const char *const *patterns,
                          uint64_t rights)
{
    for (; *patterns; patterns++) {
        glob_t found = {0};
        if (glob(*patterns, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0)
            allow_all(builder, (const char *const *)found.gl_pathv, rights);
        globfree(&found);
    }
}

static void allow_search_path(const ruleset_builder *builder, const char *variable)
{
    const char *value = getenv(variable);
    char *list = kb_strdup(value ? value : ""), *rest = list;
    for (const char *path; (path = strsep(&rest, ":"));)
        if (path[0] == '/')
            allow(builder, path, READ);
    free(list);
}

/* A conda environment may lie anywhere, and holds a toolchain of its own. */
static void allow_conda_toolchains(const ruleset_builder *builder)
{
    static const char *const parts[] = {
        "bin", "lib", "libexec", "include", "x86_64-conda-linux-gnu", "aarch64-conda-linux-gnu"};
    const char *value = getenv("PATH");
    char *list = kb_strdup(value ? value : ""), *rest = list;
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        char *marker = kb_format("%s/../conda-meta", folder);
        bool is_conda = folder[0] == '/' && access(marker, F_OK) == 0;
        for (size_t i = 0; is_conda && i < KB_COUNT(parts); i++) {
            char *path = kb_format("%s/../%s", folder, parts[i]);
            allow(builder, path, READ);
            free(path);
        }
        free(marker);
    }
    free(list);
}

static void allow_drivers(const ruleset_builder *builder)
{
    allow_all(builder, driver_paths, READ);
    allow_matches(builder, driver_devices, all_rights());
    if (!confine_is_strict())
        allow_all(builder, shared_by_drivers, all_rights());
    for (const char *const *variable = driver_path_variables; *variable; variable++)
        allow_search_path(builder, *variable);
}

int landlock_prepare(const confine_desc *desc, const char *program)
{
    ruleset_attributes attributes = {.files = all_rights()};
    if (landlock_stops_signals())
        attributes.scopes = SCOPE_SIGNALS | (desc->use_drivers ? 0 : SCOPE_ABSTRACT_SOCKETS);
    ruleset_builder builder = {.fd =
                                   (int)syscall(CREATE_RULESET, &attributes, sizeof attributes, 0)};
    if (builder.fd < 0) {
        kb_note_errno("Landlock");
        return -1;
    }

    for (const char *const *path = desc->hidden; path && *path; path++) {
        char *real = realpath(*path, NULL);
        if (real)
            *KB_PUSH(builder.hidden, builder.hidden_count) = real;
    }
    add_rule(builder.fd, program, READ);
    add_rule(builder.fd, desc->scratch, attributes.files);
    add_rule(builder.fd, "/dev/null", attributes.files);
    if (confine_is_strict())
        allow_matches(&builder, toolchain_paths, READ);
    else
        allow_all(&builder, system_paths, READ);
    allow_conda_toolchains(&builder);
    allow_all(&builder, compilers_files(), READ);
    allow_search_path(&builder, "LD_LIBRARY_PATH");
    allow_all(&builder, desc->readable, READ);
    allow_all(&builder, desc->writable, attributes.files);
    if (desc->use_drivers)
        allow_drivers(&builder);

    for (size_t i = 0; i < builder.hidden_count; i++)
        free(builder.hidden[i]);
    free(builder.hidden);
    return builder.fd;
}

bool landlock_enter(int ruleset, const confine_desc *desc)
{
    if (ruleset < 0)
        return false;
    if (desc->use_drivers || confine_is_strict()) {
        /* ASan reads /proc/self, and NVIDIA's driver names its threads there. The descriptor stays
         * open, or the kernel could drop the folder from its cache, and the rule with it. */
        path_rule rule = {.rights = desc->use_drivers ? all_rights() : READ,
                          .fd = open("/proc/self", O_PATH)};
        syscall(ADD_RULE, ruleset, RULE_PATH_BENEATH, &rule, 0);
    }
    return syscall(RESTRICT_SELF, ruleset, 0) == 0;
}
