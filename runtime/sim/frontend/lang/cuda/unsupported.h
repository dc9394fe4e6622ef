/* Valid CUDA that the simulator cannot run. It is declared and never defined, so a kernel that
 * uses it is not checked, rather than failing to compile. */
#pragma once

typedef unsigned long long cudaTextureObject_t;
typedef unsigned long long cudaSurfaceObject_t;

/* clang-format off */
extern "C" {
__device__ void __brkpt(), __prof_trigger(int);
__device__ unsigned __isGlobal(const void *), __isShared(const void *), __isConstant(const void *),
    __isLocal(const void *), __fns(unsigned, unsigned, int);
}

#define KB_WIDE_ATOMIC(name) \
    template <class _Value, class... _Rest, class = char[sizeof(_Value) == 16 ? 1 : -1]> \
    __device__ _Value name(_Value *, _Value, _Rest...);
#define KB_WIDE_ATOMICS(name) KB_WIDE_ATOMIC(name) KB_WIDE_ATOMIC(name##_block) KB_WIDE_ATOMIC(name##_system)
KB_WIDE_ATOMICS(atomicCAS) KB_WIDE_ATOMICS(atomicExch)

#define KB_RARE_MATH(Real, f) \
    j0##f(Real), j1##f(Real), jn##f(int, Real), y0##f(Real), y1##f(Real), yn##f(int, Real), \
    cyl_bessel_i0##f(Real), cyl_bessel_i1##f(Real), erfcx##f(Real), remquo##f(Real, Real, int *), \
    norm4d##f(Real, Real, Real, Real), rnorm4d##f(Real, Real, Real, Real), \
    norm##f(int, const Real *), rnorm##f(int, const Real *), scalbln##f(Real, long)
#define KB_PACKED(name) __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned)
#define KB_PACKED_SIGNS(name) KB_PACKED(name##s), KB_PACKED(name##u)

__device__ float KB_RARE_MATH(float, f);
__device__ double KB_RARE_MATH(double, ), norm3d(double, double, double), rnorm3d(double, double, double);
__device__ unsigned KB_PACKED(add), KB_PACKED(sub), KB_PACKED(addss), KB_PACKED(addus),
    KB_PACKED(subss), KB_PACKED(subus), KB_PACKED(haddu), KB_PACKED(cmpeq), KB_PACKED(cmpne),
    KB_PACKED(seteq), KB_PACKED(setne), KB_PACKED_SIGNS(absdiff), KB_PACKED_SIGNS(avg),
    KB_PACKED_SIGNS(min), KB_PACKED_SIGNS(max), KB_PACKED_SIGNS(sad), KB_PACKED_SIGNS(cmplt),
    KB_PACKED_SIGNS(cmple), KB_PACKED_SIGNS(cmpgt), KB_PACKED_SIGNS(cmpge),
    KB_PACKED_SIGNS(setlt), KB_PACKED_SIGNS(setle), KB_PACKED_SIGNS(setgt), KB_PACKED_SIGNS(setge),
    __vabs2(unsigned), __vabs4(unsigned), __vneg2(unsigned), __vneg4(unsigned);

#define KB_TEXTURE(name) \
    template <class _Value = void, class... _Operands> __device__ _Value name(_Operands...);
KB_TEXTURE(tex1Dfetch) KB_TEXTURE(tex1D) KB_TEXTURE(tex2D) KB_TEXTURE(tex3D)
KB_TEXTURE(surf1Dread) KB_TEXTURE(surf2Dread) KB_TEXTURE(surf3Dread)
KB_TEXTURE(surf1Dwrite) KB_TEXTURE(surf2Dwrite) KB_TEXTURE(surf3Dwrite)
    /* clang-format on */
