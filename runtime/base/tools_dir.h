/* Where kb-lower, kb-device and the rest of the build folder are. */
#ifndef KB_BASE_TOOLS_DIR_H
#define KB_BASE_TOOLS_DIR_H

/* Malloc'd. Beside the running program or library; else where libkb was built or installed; else,
 * as that may have moved, beside the `kernelbook` in PATH. If they are nowhere, it gives the
 * second. */
char *kb_tools_dir(void);

#endif
