/* Explains why a host process ended before it had answered. */
#ifndef GRADER_JUDGE_EXECUTE_HOST_FAULT_H
#define GRADER_JUDGE_EXECUTE_HOST_FAULT_H

#include "confine/confine.h"
#include "judge/build/submission.h"

enum { HOST_CPU_SECONDS = 3, HOST_IDLE_SECONDS = 10, HOST_SILENT_SECONDS = 30 };
enum { HOST_MEMORY_MIB = 1024, HOST_DISK_MIB = 16, HOST_THREADS = 64 };

/* Returns false. */
bool rule_host_fault(const submission *s, const confine_result *end, decision *r);

#endif
