/* Included before every OpenCL kernel. clang declares the built-ins itself; this describes the
 * device, so that a kernel which tests for an extension takes a path that the simulator runs. */
#pragma clang system_header

#ifndef __OPENCL_VERSION__
#define __OPENCL_VERSION__ 120
#endif

/* For <kb_views.h>: OpenCL has no assert of its own. */
#define __KB_SIMULATOR__ 1
void __kb_assert_fail(__constant char *text);

#if __clang_major__ > 14 /* before that, vload_half goes with it */
#undef cl_khr_fp16
#endif
#undef __IMAGE_SUPPORT__
#undef cl_khr_3d_image_writes
#undef cl_khr_depth_images
#undef cl_khr_gl_msaa_sharing
#undef cl_khr_subgroups
#undef cl_intel_subgroups
#undef cl_intel_subgroups_short
#undef cl_intel_device_side_avc_motion_estimation
#undef cl_amd_media_ops
#undef cl_amd_media_ops2

/* clang's own definition is not the constant expression that the standard asks for. */
#undef NAN
#define NAN __builtin_nanf("")

/* Older clangs half-fold as_char4(65537) into an expression that kb-lower cannot evaluate. Going
 * through a variable leaves an ordinary instruction. */
#if __clang_major__ < 19
#define __builtin_astype(value, Type)                                                              \
    ({                                                                                             \
        __auto_type kb_reinterpreted = (value);                                                    \
        __builtin_astype(kb_reinterpreted, Type);                                                  \
    })
#endif
