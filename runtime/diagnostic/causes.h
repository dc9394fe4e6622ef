/* Every cause of a finding, and its words. It has no guard: it is included for each use of CAUSE.
 *
 *     CAUSE(ID, KIND, message, advice or NULL, other fields of `wording` in wording.c)
 *
 * phrases.c fills in each {name} from the facts. Where the advice depends on them, .advise names a
 * function in advice.c. A new warning is a cause with .is_warning. */

/* Its maker gives the kind. */
CAUSE(QUOTED, NOT_CHECKED, "{quoted}")
CAUSE(UNSUPPORTED, UNSUPPORTED, "the simulator does not support {quoted}")

/* ---- A kernel's accesses ---- */

CAUSE(OUTSIDE_OBJECT, OUT_OF_BOUNDS, "{access}{width}, but {extent}{others}",
      .labels = {"{access}{width}"}, .advise = kb_advise_on_bounds)
CAUSE(WILD_POINTER, OUT_OF_BOUNDS,
      "{actor} {verb} through a null or invalid pointer{at_address}{others}",
      "Check where the pointer comes from, and the size of what is added to it.",
      .labels = {"{actor} {verb} through a null or invalid pointer"})
CAUSE(OUTSIDE_INNER_ARRAY, OUT_OF_BOUNDS,
      "{actor} uses index {index} of {inner_array}, whose length is {limit}{others}",
      .labels = {"{actor} uses index {index} of {limit}"}, .advise = kb_advise_on_inner_array)
CAUSE(MISALIGNED, MISALIGNED,
      "{access}, {aligned_access} from byte {offset}, which is not a multiple of {limit}{others}",
      .labels = {"{access}"}, .advise = kb_advise_on_alignment)
CAUSE(UNDERALIGNED, MISALIGNED,
      "{access}, {aligned_access}, but {object} is declared with an alignment of only "
      "{declared_alignment}",
      .labels = {"{access}"}, .advise = kb_advise_on_alignment)
CAUSE(READ_ONLY_WRITTEN, INPUT_MODIFIED, "{access}, but {object} is {read_only}{others}",
      "Leave inputs as they are: work on a copy in a variable or in {shared} memory.",
      .labels = {"{access}"})
CAUSE(WRITE_ONLY_READ, WRITE_ONLY_READ, "{access}, but {object} is a write-only buffer{others}",
      "Keep the value in a variable, or create the buffer as {read_write}.", .labels = {"{access}"})

/* ---- The order of its threads ---- */

/* The later access is the finding's own place. */
CAUSE(RACE, RACE, UNORDERED, .labels = BOTH_ACCESSES, .advise = kb_advise_on_race)
CAUSE(NO_ACQUIRE, RACE, UNORDERED,
      "The first thread fences before its atomic, but the second has no fence after its own that "
      "reaches the first. Put {fence} after the atomic and before line {line}.",
      .labels = BOTH_ACCESSES)
CAUSE(FIRST_HOLDER_UNFENCED, RACE, UNORDERED,
      "Line {line} runs under a lock, but no fence that reaches the other thread follows the "
      "taking of it, so the store may move up out of the lock. Put {fence} between the two.",
      .labels = BOTH_ACCESSES)
CAUSE(LOCK_UNFENCED, RACE, UNORDERED,
      "A lock's atomics order nothing else by themselves. Put {fence} after taking the lock, and "
      "again before releasing it.",
      .labels = BOTH_ACCESSES)
CAUSE(OUTSIDE_LOCK, RACE, UNORDERED,
      "Line {line} comes after the lock is released, and either thread may take the lock first. "
      "Make both accesses under the lock.",
      .labels = BOTH_ACCESSES)
CAUSE(NARROW_FENCE, RACE, UNORDERED,
      "The fence after line {line2} reaches only the threads of its own {group}. Use {fence}.",
      .labels = BOTH_ACCESSES)
CAUSE(NARROW_ATOMIC, RACE, UNORDERED,
      "An atomic whose name ends in _block is atomic only among the threads of one {group}. Where "
      "{group}s share an element, leave the _block off.",
      .labels = BOTH_ACCESSES)

/* The second place reads an element, the same thread updates it at the first, and another comes
 * between. A right program may mean to do the two that are warnings. */
CAUSE(UPDATE_OVERWRITTEN, RACE,
      "an update is lost: {interleaving}, and on line {line} the first overwrites that with a "
      "value computed from the old one",
      IN_ONE_STEP, .labels = {"and overwrites another thread's update", FIRST_READ})
CAUSE(STALE_RETRY, RACE,
      "an update is lost: {interleaving}, and on line {line} the first swaps in a value that it "
      "computed from the old one",
      "Compute the new value again in every round of the loop, from what {swap} returned.",
      .labels = {"and overwrites another thread's update", FIRST_READ})
CAUSE(SWAP_NOT_RETRIED, RACE,
      "an update is lost: {interleaving}, so the first one's swap on line {line} fails, and it "
      "does not try again",
      RETRY_THE_SWAP, .labels = {"and this swap fails", FIRST_READ})
CAUSE(LOCK_TAKEN_TWICE, RACE,
      "two threads hold one lock: {interleaving}, and on line {line} the first takes it too",
      "Test the lock and set it in one atomic: repeat {swap} until it returns the free value.",
      .labels = {"and takes the lock, which is no longer free", FIRST_READ})
CAUSE(SWAP_GIVEN_UP, RACE,
      "an update may be lost: {interleaving}, so the first one's swap on line {line} fails, and it "
      "gives up",
      RETRY_THE_SWAP, .labels = {"this swap fails for the last time", FIRST_READ},
      .is_warning = true)
CAUSE(TEST_THEN_EXCHANGE, RACE,
      "an update may be lost: {interleaving}, and on line {line} the first overwrites that unseen",
      IN_ONE_STEP, .labels = {"and overwrites another thread's update", FIRST_READ},
      .is_warning = true)

CAUSE(BARRIER_SKIPPED, BARRIER_DIVERGENCE,
      "only {arrivals} this barrier; {thread2} ends without it",
      "Every thread of a {group} must reach every barrier. Do not return early or put the barrier "
      "in a branch: guard the loads and stores instead, and let idle threads come along.",
      .labels = {"{arrivals} this barrier"})
CAUSE(BARRIERS_DIFFER, BARRIER_DIVERGENCE,
      "only {arrivals} this barrier; {thread2} waits at the one on line {line2}",
      "Every thread of a {group} must reach the same barrier. Move it out of the branch, and give "
      "a loop around it the same number of rounds in every thread.",
      .labels = {"{arrivals} this barrier", "{thread2} waits at this one"})
CAUSE(
    LANES_MISSING, BARRIER_DIVERGENCE,
    "{actor} waits for the lanes in mask {mask}, but {thread2} is waiting on line {line2} instead",
    MATCH_THE_MASK, .labels = {"{actor} is here with mask {mask}", "{thread2} waits here"})
CAUSE(NOT_IN_MASK, BARRIER_DIVERGENCE,
      "{actor} runs a warp operation whose mask, {mask}, leaves out its own lane, {lane}",
      MATCH_THE_MASK, .labels = {"{actor} is here with mask {mask}"})
CAUSE(MASKS_DIFFER, BARRIER_DIVERGENCE,
      "{actor} names the lanes in mask {mask}, but one of those, {thread2}, comes with mask "
      "{mask2} on line {line2}",
      "All the lanes in a mask must pass that same mask. Masks that differ may not overlap.",
      .labels = {"{actor} is here with mask {mask}", "{thread2} is here with mask {mask2}"})
CAUSE(ODD_WIDTH, BARRIER_DIVERGENCE,
      "{actor} shuffles with a width of {shuffle_width}, for which the result is undefined",
      "The width must be 1, 2, 4, 8, 16 or 32. Round it up, and give the spare lanes a neutral "
      "value.",
      .labels = {"the width is {shuffle_width}"})

/* ---- Its values: the first place makes one, and the second uses it ---- */

CAUSE(
    UNSET_READ, UNINITIALIZED,
    "{actor} reads {element} before anything has written it, and on line {line2} the garbage {use}",
    .labels = {"{actor} reads {element} before anything has written it", "the garbage {use}"},
    .advise = kb_advise_on_unset)
CAUSE(IDLE_LANE_READ, UNINITIALIZED,
      "{actor} shuffles from lane {lane}, which is not taking part, and on line {line2} the "
      "garbage {use}",
      "A lane that has returned, or is outside the mask, gives garbage. Let every lane run the "
      "shuffle, with a neutral value where it has no element.",
      .labels = {"{actor} shuffles from lane {lane}, which is not taking part",
                 "the garbage {use}"})
CAUSE(COPY_UNARRIVED, UNINITIALIZED,
      "{actor} starts a copy whose data is read before it has waited for it, and on line {line2} "
      "the garbage {use}",
      "Call __pipeline_commit(), then __pipeline_wait_prior(N), which leaves the newest N batches "
      "under way. Other threads may read the data after a {barrier} that follows the wait.",
      .labels = {"{actor} starts this copy, and does not wait in time", "the garbage {use}"})
CAUSE(NO_RESULT, UNINITIALIZED,
      "{actor} leaves a function without its result, and on line {line2} the garbage {use}",
      "Return a value on every path through the function.",
      .labels = {"{actor} leaves a function without its result", "the garbage {use}"})
CAUSE(OVERFLOW, SIGNED_OVERFLOW,
      "{actor} computes {arithmetic}, which does not fit in an int, and on line {line2} the result "
      "is used in an index",
      "An int ends at 2147483647. Cast one operand to size_t before the operation, or to unsigned "
      "if it is meant to wrap round.",
      .labels = {"{actor} computes {arithmetic}", "the result is used in an index"})
CAUSE(DIVISION_BY_ZERO, DIVISION_BY_ZERO, "{actor} divides an integer by zero{others}",
      "A GPU does not stop at this; it carries on with a meaningless result. The % operator "
      "divides too. Check what the divisor is at the smallest sizes.",
      .labels = {"{actor} divides an integer by zero"})

/* ---- What its language leaves undefined ---- */

CAUSE(SHIFT_TOO_FAR, UNDEFINED_BEHAVIOR,
      "{actor} shifts a {limit}-bit value by {index}, and on line {line2} the result {use}",
      "In C++ the distance must be at least 0 and less than the type's width, and the compiler "
      "counts on that. Treat that distance apart, or shift a wider type: (1ull << n) - 1 is right "
      "for n = 32.",
      .labels = {"{actor} shifts a {limit}-bit value by {index}", "the result {use}"})
CAUSE(FALSE_ASSUMPTION, UNDEFINED_BEHAVIOR, "{actor} assumes something that is false{others}",
      "The compiler believes an assumption, and may drop the tests and code that contradict it. "
      "Remove it, or put it where it holds for every thread.",
      .labels = {"this is false for {actor}"})
CAUSE(FALSE_ALIGNMENT, UNDEFINED_BEHAVIOR,
      "{actor} assumes an alignment that its pointer does not have{others}",
      "The compiler believes it, and may join accesses into a wide one that stops a GPU. Promise "
      "only what holds for every thread, once its offset has been added.",
      .labels = {"this is false for {actor}"})
CAUSE(UNDEFINED_CONSTANT, UNDEFINED_BEHAVIOR,
      "{actor} uses a constant that shifts by its type's width or more, or divides by zero",
      "The compiler may give it any value. Shift a wider type: (1ull << 32) - 1 is right.",
      .labels = {"this has no value"})
CAUSE(PRIVATE_RETURNED, UNDEFINED_BEHAVIOR,
      "{actor} returns a pointer or a reference to a variable that ends with its function",
      "Let the caller declare the array and pass it in, or return a struct by value.",
      .labels = {"the variable ends here"})
CAUSE(PRIVATE_ATOMIC, UNDEFINED_BEHAVIOR, "{actor} uses an atomic on a variable of its own{others}",
      "A GPU has atomics only for global and {shared} memory, and stops the kernel here. Each "
      "thread has its own copy of this variable: to share it, put it in a buffer or declare it "
      "{qualifier}.",
      .labels = {"no other thread can see this variable"})
CAUSE(RESTRICT_ALIASED, UNDEFINED_BEHAVIOR,
      "{actor2} {verb2} {element} through {other_call} on line {line2}, and {actor} {verb} it "
      "through {subject}, although {restrict} promises that the two never meet",
      "The compiler may reorder or reuse these accesses. Remove {restrict} from both parameters, "
      "or pass them memory that does not overlap.",
      .labels = {"{actor} {verb} through {subject}", "{actor2} {verb2} through {other_call}"})
CAUSE(FORMAT_MISMATCH, UNDEFINED_BEHAVIOR,
      "printf's {subject} is given {other_call}, as value {index} after the format",
      "A GPU packs the values by their own types and unpacks them by the format, so it prints "
      "other numbers. Cast each value to the type of its conversion: (int) for %d. A size_t or a "
      "long needs %lu or %ld, and a float %f.",
      .labels = {"{subject} is given {other_call}"})
CAUSE(ASYNC_UNDER_WAY, RACE,
      "{access} while the asynchronous copy from line {line2} still {verb2} it",
      "The copy may happen at any time until {copy_wait} is called with its event; a "
      "barrier does not wait for it. Keep the event, and wait before line {line}.",
      .labels = {"{access}", "the copy starts"})
CAUSE(ASYNC_NEVER_AWAITED, UNDEFINED_BEHAVIOR,
      "{actor} ends without waiting for this asynchronous copy to {object}",
      "Keep the event that the copy returns, and call {copy_wait} with it before the "
      "kernel ends.",
      .labels = {"nothing waits for this copy"})
CAUSE(ASYNC_ARGUMENTS_DIFFER, UNDEFINED_BEHAVIOR,
      "{actor} starts an asynchronous copy with other arguments than its neighbours{others}",
      "The whole {group} makes one copy together, so every thread must pass the same pointers and "
      "count. Give it the whole tile, not one thread's share.",
      .labels = {"the arguments differ between threads"})
CAUSE(ASYNC_NOT_BY_ALL, UNDEFINED_BEHAVIOR,
      "only {index} of the {group}'s {limit} threads start this asynchronous copy with the same "
      "arguments",
      "The whole {group} makes one copy together. Let every thread call it, outside any test of "
      "its own number, with the same pointers and count.",
      .labels = {"every thread must start this copy"})

/* ---- How it ends ---- */

CAUSE(ASSERTION, TRAP, "{actor} fails the assertion {quoted}", .labels = {"{actor} stops here"})
CAUSE(TRAP, TRAP,
      "{actor} reaches a trap, or the end of a function that should have returned a value",
      .labels = {"{actor} stops here"})
CAUSE(WILD_CALL, TRAP,
      "{actor} calls through a pointer that is to no device function of that type{others}",
      "Take a function's address, and construct an object with virtual functions, in device code: "
      "the host's addresses mean nothing there.",
      .labels = {"{actor} stops here"})
CAUSE(PRINTS_TOO_MUCH, OUTPUT_LIMIT, "the kernel prints more than the {limit} bytes that it may",
      "Every thread runs the printf. Remove it, or print from one thread only.",
      .labels = {"this printf passes the limit"})
CAUSE(LONG_LAUNCH, TIMEOUT, "the launch is not done after {limit} warp instructions",
      "Check that the launch has no more {group}s than the work needs.",
      .labels = {"{actor} is still running"})
CAUSE(LONG_LOOP, TIMEOUT,
      "{actor} is still in this loop after the launch has run {limit} warp instructions",
      END_THE_LOOP, .labels = {"{actor} is still running"})
CAUSE(ENDLESS_LOOP, TIMEOUT,
      "{actor} can never leave this loop: it has come round to exactly the same values",
      END_THE_LOOP, .labels = {"{actor} is still running"})
CAUSE(ENDLESS_WAIT, TIMEOUT,
      "{actor} can never leave this loop: no thread is left that could change what it waits for",
      END_THE_WAIT, .labels = {"{actor} is still waiting"})
CAUSE(LONG_WAIT, TIMEOUT,
      "{actor} is still in this loop, though no thread has stored anything for a long time",
      END_THE_WAIT, .labels = {"{actor} is still waiting"})
CAUSE(
    TOO_MANY_WAIT, DEADLOCK,
    "the GPU holds {limit} {group}s of this kernel at once, and all of them are waiting; the rest "
    "of the {count} cannot start until one ends",
    "Wait only for a {group} that has surely started: number them by a ticket from an atomic "
    "counter. For a barrier across the grid, launch no more {group}s than fit, or end the kernel "
    "there and launch another.",
    .labels = {"{actor} waits here"})

/* ---- Queues: the subject is the pending command, and the second place queued it ---- */

CAUSE(UNFLUSHED, MISSING_FLUSH, "{call} reads {bytes}, where the host has stored without flushing",
      "Call kb_buffer_flush() on those bytes, after the last store and before this line. Its "
      "offset and size count bytes.",
      .labels = {"the stores may still be in the host's cache"})
CAUSE(READ_OVERTAKES, EARLY_READ,
      "the host {verb} {bytes} while {pending}, {elsewhere}, still {verb2} them",
      .labels = {"nothing makes this wait", "{subject} is queued"}, .advise = kb_advise_on_queues)
CAUSE(COMMAND_OVERTAKES, MISSING_WAIT,
      "{call} {verb} {bytes} while {pending}, {elsewhere}, still {verb2} them",
      .labels = {"nothing makes this wait", "{subject} is queued"}, .advise = kb_advise_on_queues)
CAUSE(MAP_READ_EARLY, EARLY_READ, "the host reads {bytes} while {pending} still writes them",
      .labels = {"the host has not waited", "{subject} is queued"}, .advise = kb_advise_on_queues)
CAUSE(FLUSHED_EARLY, MISSING_WAIT, "the host flushes {bytes} while {pending} still writes them",
      .labels = {"the host has not waited", "{subject} is queued"}, .advise = kb_advise_on_queues)
CAUSE(STORED_BEFORE_WAIT, STAGING_REUSE,
      "the host stored into {bytes} while {pending} could still be reading them",
      .labels = {"this wait comes after the stores", "{subject} is queued"},
      .advise = kb_advise_on_reuse)
CAUSE(FLUSHED_OVER_READER, STAGING_REUSE,
      "the host stored into {bytes} while {pending} could still be reading them",
      .labels = {"the new bytes are flushed", "{subject} is queued"}, .advise = kb_advise_on_reuse)

/* ---- A program on either vendor's API ---- */

CAUSE(CALL_REFUSED, FAILED_CALL, "{call} returns {error}: {quoted}", .is_warning = true)
CAUSE(HOST_BLOCK_FREED, USE_AFTER_FREE, "{call} {verb} {allocation}, which has been freed",
      FREE_IT_LAST)
CAUSE(HOST_BLOCK_OVERRUN, OUT_OF_BOUNDS, "the host {verb} byte {offset} of {allocation}",
      "Check the index against the length, and that sizes in bytes use sizeof.")
CAUSE(HOST_BAD_FREE, INVALID_FREE,
      "the host frees memory twice, or frees what malloc() did not return")
CAUSE(HOST_MISUSE, CRASH, "the host misuses memory: {quoted}")
CAUSE(HOST_SIGNAL, CRASH, "the host code stops here: {quoted}", .is_warning = true)

/* ---- What a GPU would show, and the simulator hides ---- */

CAUSE(OUTPUT_NOT_AWAITED, LOST_OUTPUT,
      "the program ends without waiting for {subject}, so on a GPU its printf may never show",
      "A launch returns before it has run. Call {finish} after it.", .is_warning = true)
CAUSE(CLOCK_BEFORE_WAIT, EARLY_TIME,
      "the host reads its clock while {subject}{where_other} may still be running",
      "A launch returns before it has run, so on a GPU this times only the call. Call {finish} "
      "first, or time it with events, which here give the modelled time.",
      .is_warning = true)
CAUSE(WRITE_TIMED_EARLY, EARLY_TIME, "{call} asks about a write that may not have ended",
      "A blocking write returns once the host's memory may be reused, so a driver may answer "
      "CL_PROFILING_INFO_NOT_AVAILABLE. Call clWaitForEvents() first.",
      .is_warning = true)
CAUSE(UNWRITTEN_COPIED, UNWRITTEN,
      "this copies {elements} that nothing has written, from {element} on",
      .advise = kb_advise_on_unwritten, .is_warning = true)
CAUSE(NAN_IN_OUTPUT, NOT_A_NUMBER, "the NaN that ends up in {element} arises here, from {quoted}",
      .is_warning = true)
CAUSE(
    SHARED_ARRAYS_ALIAS, SHARED_ALIAS,
    "{object} and {subject} start at the same address, so what is read from {object}{where_other} "
    "was overwritten through {subject}",
    "All extern {qualifier} arrays are one. Declare one, and point into it for the others: "
    "float *second = first + n.",
    .is_warning = true)
CAUSE(FILL_WITH_REAL, FILL_VALUE,
      "{call} is given the floating-point value {quoted}, but sets bytes", FILL_WITH_A_KERNEL,
      .is_warning = true)
CAUSE(FILL_OVER_A_BYTE, FILL_VALUE, "{call} is given {quoted}, but sets each byte to {count}",
      FILL_WITH_A_KERNEL, .is_warning = true)

/* ---- CUDA's launches ---- */

CAUSE(LAUNCH_REFUSED, FAILED_CALL, "the launch fails with {error}: {quoted}", .is_warning = true)
CAUSE(LAUNCH_UNCHECKED, UNCHECKED_ERROR,
      "the launch failed with {error}, and nothing checked: {quoted}",
      "A launch returns nothing, and the calls after a refused one succeed. Call "
      "cudaGetLastError() straight after each launch.")
CAUSE(LAUNCH_UNTIMED, NO_TIME, "this launch's time could not be modelled, so events leave it out",
      .is_warning = true)
CAUSE(NOT_A_KERNEL, INVALID_HANDLE, "{call} is given something that is not a __global__ function")
CAUSE(REGISTERS_ASSUMED, ASSUMED,
      "numRegs is taken to be {count}, and constSizeBytes and localSizeBytes to be 0; --profile "
      "estimates a launch's registers",
      .is_warning = true)
CAUSE(HOST_ARGUMENT, HOST_POINTER, "{subject} points to host memory, which a kernel cannot reach",
      "Pass a pointer from cudaMalloc(), and copy the data there first; or use "
      "cudaMallocManaged(). A reference is a pointer too.")
CAUSE(SYMBOL_AS_ARGUMENT, HOST_POINTER,
      "{subject} is the host's name for the device's variable {quoted}",
      "Name the variable in the kernel itself, or pass the address that cudaGetSymbolAddress() "
      "gives.")
CAUSE(KERNEL_REACHES_HOST, HOST_POINTER,
      "{actor} {verb} through a pointer that is not to device memory",
      "Copying a struct or an array copies its pointers, not what they point to. Each must come "
      "from cudaMalloc() too.")
CAUSE(KERNEL_REACHES_FREED, USE_AFTER_FREE,
      "{actor} {verb} {allocation}, which was freed{where_freed}",
      "The pointer came in a struct or from memory, and such a copy keeps nothing alive. The "
      "cudaFree(){where_freed} must come after the last launch that uses it.")

/* ---- CUDA's copies: from the object to the target ---- */

CAUSE(NULL_ARGUMENT, NULL_POINTER, "{subject} is a null pointer",
      "Allocate it first, and check that the allocation succeeded.")
CAUSE(FREED_ARGUMENT, USE_AFTER_FREE, "{subject} is {allocation}, which was freed{where_freed}",
      FREE_IT_LAST)
CAUSE(SYMBOL_AS_POINTER, HOST_POINTER,
      "{subject} is the host's name for the device's variable {quoted}",
      "Use cudaMemcpyToSymbol() or cudaMemcpyFromSymbol(), or get its address on the device from "
      "cudaGetSymbolAddress().")
CAUSE(NOT_A_SYMBOL, INVALID_SYMBOL,
      "{call} is given something that is not a __device__ or __constant__ variable",
      "Pass the variable itself: no &, no quotes, and no pointer from cudaMalloc().")
CAUSE(SYMBOL_DIRECTION, WRONG_DIRECTION,
      "{call} is given a direction in which {object} is on the host",
      "The symbol is on the device. Leave the direction out.")
CAUSE(COPY_DIRECTION, WRONG_DIRECTION,
      "{call} is told {subject}, but copies from {source} to {destination}",
      .advise = kb_advise_on_direction)
CAUSE(NARROW_PITCH, OUT_OF_BOUNDS,
      "{subject} has a pitch of {limit}, which is less than the width of {size}",
      "A pitch and a width both count bytes.")
CAUSE(COPY_OUTSIDE, OUT_OF_BOUNDS, "{call} {verb} {size} bytes, {overrun} {allocation}",
      "Both sizes count bytes: multiply the number of elements by the size of one, in the "
      "allocation and here.")
CAUSE(COPY_OUTSIDE_HOST, OUT_OF_BOUNDS, "{call} {verb} {size} bytes, past the end of {allocation}",
      "Sizes count bytes. Pass the pointer to the data, not that pointer's address; for a "
      "std::vector, pass .data().")
CAUSE(COPY_OVERLAPS, RACE, "{call}'s source and destination overlap in {allocation}",
      "Copy through another allocation.")
CAUSE(MEMSET_ON_HOST, HOST_POINTER, "{call} is given ordinary host memory",
      .advise = kb_advise_on_memset)
CAUSE(RESULT_ON_DEVICE, DEVICE_POINTER,
      "{call} {verb} inside {allocation}, which the host cannot touch",
      "Keep the pointer in a host variable, and copy that to the device.")

/* ---- CUDA's allocations, streams and events ---- */

CAUSE(HOST_TOUCHES_DEVICE, DEVICE_POINTER, "the host touches {allocation}, which is device memory",
      "Only kernels and CUDA's own calls can. Copy it with cudaMemcpy(), and free it with "
      "cudaFree().")
CAUSE(HOST_USES_FREED, USE_AFTER_FREE, "the host uses {allocation}, which was freed{where_freed}",
      FREE_IT_LAST)
CAUSE(
    HOST_USES_MARGIN, OUT_OF_BOUNDS, "the host uses byte {offset} of {allocation}",
    "Check the index against the length. If this line frees it, use cudaFree() or cudaFreeHost().")
CAUSE(
    HOST_USES_EARLY, EARLY_READ,
    "the host uses byte {offset} of {object} while {subject}{where_other} may still be writing it",
    SYNCHRONIZE_FIRST)
CAUSE(HOST_STORES_EARLY, STAGING_REUSE,
      "the host overwrites byte {offset} of {object} while {subject}{where_other} may still be "
      "reading it",
      SYNCHRONIZE_FIRST)
CAUSE(FREES_UNKNOWN, INVALID_FREE, "{call} is given a pointer that CUDA did not allocate",
      MATCH_THE_FREE)
CAUSE(FREES_OTHER_MEMORY, INVALID_FREE, "{call} cannot free {allocation}", MATCH_THE_FREE)
CAUSE(FREES_INSIDE, INVALID_FREE, "{call} is given a pointer to byte {offset} of {allocation}",
      "Free the pointer that the allocation gave.")
CAUSE(FREES_TWICE, USE_AFTER_FREE,
      "{call} is given {allocation}, which was already freed{where_freed}",
      "Free each allocation once.")
CAUSE(NEVER_FREED, LEAK, "{object} ({object_size} bytes) was never given to {call}()",
      .is_warning = true)
CAUSE(HANDLE_DESTROYED, USE_AFTER_FREE,
      "{call} is given {a_subject} that was destroyed{where_other}",
      "Destroy it only after its last use.")
CAUSE(HANDLE_NOT_CREATED, INVALID_HANDLE, "{call} is given {a_subject} that was never created",
      "Call {other_call}() first.")
CAUSE(EVENT_PENDING, MISSING_WAIT, "{call} asks about an event that may not have happened yet",
      "Call cudaEventSynchronize() on the later event first.")

/* ---- OpenCL's programs and launches ---- */

CAUSE(BUILD_FAILED, COMPILE, "{quoted}", .is_warning = true)
CAUSE(BUILD_UNCHECKED, COMPILE, "{quoted}",
      "The program goes on as if the build had worked. Test what clBuildProgram() returns, and "
      "print CL_PROGRAM_BUILD_LOG.")
CAUSE(LOST_RESULT_USED, UNCHECKED_ERROR,
      "{subject} never ran, but {other_call}{where_other} uses its result. {call} had returned "
      "{error}: {quoted}",
      CHECK_EACH_CALL)
CAUSE(LOST_LAUNCH_AWAITED, UNCHECKED_ERROR,
      "{subject} never ran, but the program waits for it, and ends as if all were well. {call} had "
      "returned {error}: {quoted}",
      CHECK_EACH_CALL)
CAUSE(LAUNCHES_SKIPPED, SKIPPED,
      "a kernel was stopped at its fault, so launches that use its buffers are skipped, and their "
      "results mean nothing",
      .is_warning = true)
CAUSE(HANDLE_AS_ARGUMENT, HOST_POINTER, "{call} is given a handle itself for {subject}",
      "Pass the address of the cl_mem variable: &buffer.")
CAUSE(ARGUMENT_NOT_BUFFER, HOST_POINTER,
      "{call} is given host memory, or a cl_mem that was never set, for {subject}",
      "A kernel reaches only buffers. Make one with clCreateBuffer(), copy the data into it, and "
      "pass sizeof(cl_mem) and the address of that cl_mem.")
CAUSE(ARGUMENT_RELEASED, USE_AFTER_FREE,
      "{call} passes as {subject} a buffer that has been released{where_other}",
      "clSetKernelArg() does not keep a buffer alive. Release it only after the last launch that "
      "uses it has been queued.")

/* ---- OpenCL's objects and copies ---- */

CAUSE(NOT_A_BUFFER, HOST_POINTER,
      "{call} is given {address} where it needs a buffer, and that is no cl_mem",
      "A device reaches only buffers. Make one with clCreateBuffer(), copy the data into it, and "
      "pass that cl_mem.")
CAUSE(OBJECT_RELEASED, USE_AFTER_FREE,
      "{call} is given {a_subject} that has been released{where_other}",
      "Release each object once, after its last use.")
CAUSE(BUFFER_LEAKED, LEAK, "1 buffer of {size} bytes is never released with clReleaseMemObject()",
      .is_warning = true)
CAUSE(BUFFERS_LEAKED, LEAK,
      "{count} buffers of {size} bytes in all are never released with clReleaseMemObject()",
      .is_warning = true)
CAUSE(OBJECTS_LEAKED, LEAK, "never released: {quoted}", .is_warning = true)
CAUSE(OUTSIDE_BUFFER, OUT_OF_BOUNDS,
      "{call} {verb} {size} bytes{at_offset}, but the buffer{created} holds {object_size}",
      "Sizes and offsets count bytes, here and where the buffer is created. Keep offset + size "
      "within the buffer.")
CAUSE(OBJECT_AS_MEMORY, DEVICE_POINTER,
      "{call} is given an OpenCL object where it needs host memory",
      "A cl_mem is a handle, not an address. clEnqueueCopyBuffer() copies from one buffer to "
      "another.")
CAUSE(SHORT_HOST_ARRAY, OUT_OF_BOUNDS,
      "{call} copies {size} bytes, but the host's array is shorter, or has been freed",
      "Check the size of the host's array, and that it has not been freed.")
CAUSE(FREED_DURING_COPY, USE_AFTER_FREE,
      "the host memory of a copy was freed before the copy was waited for",
      "With CL_FALSE, the call only queues the copy. Wait for it before you free the memory, or "
      "pass CL_TRUE.")
CAUSE(RESULT_USED_EARLY, EARLY_READ,
      "the host uses the result of the {subject}{where_other} before waiting for it",
      WAIT_FOR_THE_READ)
CAUSE(RESULT_NOT_AWAITED, EARLY_READ,
      "the program never waits for {a_subject}, so its result never arrives", WAIT_FOR_THE_READ)
CAUSE(STILL_MAPPED, MISSING_UNMAP,
      "{call} uses a buffer that was mapped for writing{where_other}, and still is",
      "What the host stores through a map reaches the device only with clEnqueueUnmapMemObject(). "
      "Call that first.")
CAUSE(RESULT_NOT_MAPPED, MISSING_MAP,
      "what this launch may write to the CL_MEM_USE_HOST_PTR buffer that was made{where_other} "
      "never reaches the host's array",
      "A GPU works on its own copy. Call clEnqueueMapBuffer() or clEnqueueReadBuffer() before you "
      "use the array.",
      .is_warning = true)
CAUSE(USER_EVENT_UNSET, DEADLOCK,
      "{call} would wait for ever, for a user event that no thread is left to set",
      "Call clSetUserEventStatus() before you wait.")
