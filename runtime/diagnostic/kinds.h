/* The kinds of finding. Their names are public: docs/book/text/findings.md explains each. */
#ifndef KB_DIAGNOSTIC_KINDS_H
#define KB_DIAGNOSTIC_KINDS_H

/* A running kernel's, in the order of blame: an earlier kind often causes a later one. */
#define KB_KERNEL_KINDS(X)                                                                         \
    X(UNSUPPORTED, "unsupported") /* our limit, not the kernel's fault */                          \
    X(BARRIER_DIVERGENCE, "barrier-divergence")                                                    \
    X(SIGNED_OVERFLOW, "signed-overflow")                                                          \
    X(OUT_OF_BOUNDS, "out-of-bounds")                                                              \
    X(MISALIGNED, "misaligned")                                                                    \
    X(INPUT_MODIFIED, "input-modified")                                                            \
    X(WRITE_ONLY_READ, "write-only-read")                                                          \
    X(RACE, "race")                                                                                \
    X(UNINITIALIZED, "uninitialized")                                                              \
    X(UNDEFINED_BEHAVIOR, "undefined-behavior")                                                    \
    X(DIVISION_BY_ZERO, "division-by-zero")                                                        \
    X(TRAP, "trap")                                                                                \
    X(OUTPUT_LIMIT, "output-limit")                                                                \
    X(TIMEOUT, "timeout")

/* Host code's, the compilers' and the grader's. */
#define KB_OTHER_KINDS(X)                                                                          \
    X(MISSING_FLUSH, "missing-flush")                                                              \
    X(STAGING_REUSE, "staging-reuse")                                                              \
    X(EARLY_READ, "early-read")                                                                    \
    X(MISSING_WAIT, "missing-wait")                                                                \
    X(MISSING_UNMAP, "missing-unmap")                                                              \
    X(MISSING_MAP, "missing-map")                                                                  \
    X(DEADLOCK, "deadlock")                                                                        \
    X(HOST_POINTER, "host-pointer")                                                                \
    X(DEVICE_POINTER, "device-pointer")                                                            \
    X(NULL_POINTER, "null-pointer")                                                                \
    X(WRONG_DIRECTION, "wrong-direction")                                                          \
    X(USE_AFTER_FREE, "use-after-free")                                                            \
    X(INVALID_FREE, "invalid-free")                                                                \
    X(INVALID_HANDLE, "invalid-handle")                                                            \
    X(INVALID_SYMBOL, "invalid-symbol")                                                            \
    X(UNCHECKED_ERROR, "unchecked-error")                                                          \
    X(FAILED_CALL, "failed-call")                                                                  \
    X(LEAK, "leak")                                                                                \
    X(SKIPPED, "skipped")                                                                          \
    X(ASSUMED, "assumed")                                                                          \
    X(NO_TIME, "no-time")                                                                          \
    X(LOST_OUTPUT, "lost-output")                                                                  \
    X(EARLY_TIME, "early-time")                                                                    \
    X(UNWRITTEN, "unwritten")                                                                      \
    X(FILL_VALUE, "fill-value")                                                                    \
    X(SHARED_ALIAS, "shared-alias")                                                                \
    X(NOT_A_NUMBER, "nan")                                                                         \
    X(CRASH, "crash")                                                                              \
    X(COMPILE, "compile")                                                                          \
    X(SIGNATURE, "signature")                                                                      \
    X(MISSING_KERNEL, "missing-kernel")                                                            \
    X(MISSING, "missing")                                                                          \
    X(TIE, "tie")                                                                                  \
    X(MISMATCH, "mismatch")                                                                        \
    X(RULE, "rule")                                                                                \
    X(HOST_WORK, "host-work")                                                                      \
    X(RUNTIME_ERROR, "runtime-error")                                                              \
    X(MEMORY_LIMIT, "memory-limit")                                                                \
    X(THREAD_LIMIT, "thread-limit")                                                                \
    X(DEVICE_LIMIT, "device-limit")                                                                \
    X(NOT_CHECKED, "not-checked")                                                                  \
    X(USAGE, "usage")

#define KB_KIND_CONSTANT(id, name) KB_FINDING_##id,
typedef enum {
    KB_FINDING_NONE,
    KB_KERNEL_KINDS(KB_KIND_CONSTANT) KB_OTHER_KINDS(KB_KIND_CONSTANT)
        KB_FINDING_CUSTOM, /* an exercise's own, which its spec names */
} kb_finding_kind;

/* Every kernel's kind is below this. */
#define KB_FINDING_KERNEL_KINDS (KB_FINDING_TIMEOUT + 1)

#endif
