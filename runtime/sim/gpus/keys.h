/* The keys of a GPU's file, and so the fields of sim.h's kb_gpu. */
#ifndef KB_SIM_GPUS_KEYS_H
#define KB_SIM_GPUS_KEYS_H

/* X(name, meaning). All are positive. A pass is one trip through a pipe. */
#define KB_GPU_CONSTANTS(X)                                                                        \
    X(units, "compute units")                                                                      \
    X(clock_mhz, "under load")                                                                     \
    X(warps_per_unit, "resident at most")                                                          \
    X(groups_per_unit, "resident at most")                                                         \
    X(registers_per_unit, "32 bits each")                                                          \
    X(local_bytes_per_unit, "the most that resident groups can share")                             \
    X(l1_bytes, "L1 and local memory together")                                                    \
    X(l2_bytes, "what stays cached when every unit reads it")                                      \
    X(issue_cycles, "of a unit, for a warp instruction")                                           \
    X(integer_cycles, "likewise in the integer and logic unit")                                    \
    X(special_cycles, "likewise in the special-function unit")                                     \
    X(double_cycles, "likewise in the double-precision unit")                                      \
    X(l1_line_cycles, "of the L1 pipe, to look up a line")                                         \
    X(local_pass_cycles, "likewise for a pass over the banks")                                     \
    X(shuffle_cycles, "likewise for a shuffle")                                                    \
    X(barrier_cycles, "of the barrier unit, for a warp")                                           \
    X(local_atomic_cycles, "of the L1 pipe, for a pass of a local integer atomic")                 \
    X(local_retry_cycles, "likewise for a round of a local float atomic's retry loop")             \
    X(alu_latency, "cycles until a result can be used")                                            \
    X(special_latency, "cycles")                                                                   \
    X(double_latency, "cycles")                                                                    \
    X(branch_latency, "cycles from a condition to the code after the branch")                      \
    X(shuffle_latency, "cycles")                                                                   \
    X(barrier_latency, "cycles, for one warp")                                                     \
    X(barrier_warp_latency, "cycles more for each further warp")                                   \
    X(local_latency, "cycles")                                                                     \
    X(local_retry_latency, "cycles for a round of that retry loop")                                \
    X(pass_latency, "cycles more for each further pass or line")                                   \
    X(l1_latency, "cycles")                                                                        \
    X(l2_latency, "cycles")                                                                        \
    X(dram_latency, "cycles")                                                                      \
    X(group_latency, "cycles to retire a group and start the next in its place")                   \
    X(launch_us, "an empty launch, between two events")                                            \
    X(group_ns, "of the whole GPU, to start a group")                                              \
    X(warp_ns, "likewise to start a warp")                                                         \
    X(l2_read_line_ns, "likewise for a read that reaches L2, for each line")                       \
    X(l2_read_sector_ns, "and for each sector; the larger total counts")                           \
    X(l2_write_line_ns, "likewise for a write")                                                    \
    X(l2_write_sector_ns, "and for each sector")                                                   \
    X(l2_partial_sector_ns, "and for each sector that is written in part")                         \
    X(atomic_pass_ns, "for a pass of a global atomic, spread over many lines")                     \
    X(hot_atomic_pass_ns, "likewise when all meet on one line")                                    \
    X(hot_float_add_ns, "for each float that is added to one address")                             \
    X(dram_read_gbs, "GB/s when only reading")                                                     \
    X(dram_write_gbs, "when only writing")                                                         \
    X(dram_copy_gbs, "read plus written, when they are equal")                                     \
    X(dram_burst_ns, "for each separate line, however little of it is wanted")                     \
    X(overlap, "bounds combine as the p-norm with this p")                                         \
    X(transfer_us, "a tiny copy to or from the host")                                              \
    X(device_copy_us, "a tiny copy on the device")                                                 \
    X(upload_gbs, "from ordinary host memory")                                                     \
    X(download_gbs, "to it")                                                                       \
    X(pinned_upload_gbs, "from page-locked host memory")                                           \
    X(pinned_download_gbs, "to it")

/* X(name, meaning, most): whole numbers that a file may leave out, and then has the H100's. */
#define KB_GPU_PROPERTIES(X)                                                                       \
    X(capability, "compute capability times ten, as in sm_90", 999)                                \
    X(threads_per_group, "at most", 1024)                                                          \
    X(local_bytes_per_group, "at most", 1 << 20)                                                   \
    X(constant_bytes, "at most", 1 << 20)                                                          \
    X(memory_mib, "for all buffers together", 1 << 20)                                             \
    X(l2_size_bytes, "as the device reports it", 1 << 30)                                          \
    X(memory_clock_mhz, "likewise", 1000000)                                                       \
    X(memory_bus_bits, "likewise", 1 << 20)

#endif
