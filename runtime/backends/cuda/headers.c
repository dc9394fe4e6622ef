#include <fnmatch.h>
#include <string.h>

#include "backends/cuda/compiler.h"
#include "base/base.h"
#include "core/core.h"

/* What nvcc gives every file unasked. NVRTC itself has printf, assert and the math functions. */
static const char prelude[] =
    "#pragma once\n"
    "#pragma nv_diag_suppress 47\n"   /* the toolkit defines these macros again */
    "#pragma nv_diag_suppress 2361\n" /* narrowing in braces, of which nvcc only warns */
    "#define register\n"
    "#include <limits.h>\n"
    "#include <math.h>\n"
    "#ifndef NULL\n#define NULL 0\n#endif\n"
    "namespace std {}\n"
    "typedef unsigned int uint;\n"
    "typedef unsigned short ushort;\n"
    "typedef unsigned long ulong;\n";

static const char limits_h[] = "#pragma once\n"
                               "#define CHAR_BIT 8\n"
                               "#define SCHAR_MIN (-128)\n"
                               "#define SCHAR_MAX 127\n"
                               "#define UCHAR_MAX 255\n"
                               "#define CHAR_MIN ('\\377' < 0 ? SCHAR_MIN : 0)\n"
                               "#define CHAR_MAX ('\\377' < 0 ? SCHAR_MAX : UCHAR_MAX)\n"
                               "#define SHRT_MIN (-32768)\n"
                               "#define SHRT_MAX 32767\n"
                               "#define USHRT_MAX 65535\n"
                               "#define INT_MIN (-INT_MAX - 1)\n"
                               "#define INT_MAX 0x7fffffff\n"
                               "#define UINT_MAX 0xffffffffU\n"
                               "#define LONG_MIN (-LONG_MAX - 1)\n"
                               "#define LONG_MAX 0x7fffffffffffffffL\n"
                               "#define ULONG_MAX 0xffffffffffffffffUL\n"
                               "#define LLONG_MIN (-LLONG_MAX - 1)\n"
                               "#define LLONG_MAX 0x7fffffffffffffffLL\n"
                               "#define ULLONG_MAX 0xffffffffffffffffULL\n";

static const char math_h[] = "#pragma once\n"
                             "#define INFINITY __builtin_bit_cast(float, 0x7f800000)\n"
                             "#define NAN __builtin_bit_cast(float, 0x7fc00000)\n"
                             "#define MAXFLOAT 0x1.fffffep127f\n"
                             "#define HUGE_VALF INFINITY\n"
                             "#define HUGE_VAL ((double)INFINITY)\n"
                             "#define M_E 2.7182818284590452354\n"
                             "#define M_LOG2E 1.4426950408889634074\n"
                             "#define M_LOG10E 0.43429448190325182765\n"
                             "#define M_LN2 0.69314718055994530942\n"
                             "#define M_LN10 2.30258509299404568402\n"
                             "#define M_PI 3.14159265358979323846\n"
                             "#define M_PIf 3.14159265358979323846f\n"
                             "#define M_PI_2 1.57079632679489661923\n"
                             "#define M_PI_4 0.78539816339744830962\n"
                             "#define M_1_PI 0.31830988618379067154\n"
                             "#define M_2_PI 0.63661977236758134308\n"
                             "#define M_2_SQRTPI 1.12837916709551257390\n"
                             "#define M_SQRT2 1.41421356237309504880\n"
                             "#define M_SQRT1_2 0.70710678118654752440\n";

static const char cmath[] =
    "#pragma once\n"
    "namespace std {\n"
    "using ::abs, ::fabs, ::fmin, ::fmax, ::fma, ::fmod, ::fdim, ::remainder, ::copysign;\n"
    "using ::floor, ::ceil, ::trunc, ::round, ::rint, ::nearbyint, ::lround, ::llround;\n"
    "using ::sqrt, ::cbrt, ::hypot, ::pow, ::exp, ::exp2, ::expm1, ::ldexp, ::frexp, ::modf;\n"
    "using ::log, ::log2, ::log10, ::log1p, ::erf, ::erfc, ::tgamma, ::lgamma, ::nextafter;\n"
    "using ::sin, ::cos, ::tan, ::asin, ::acos, ::atan, ::atan2;\n"
    "using ::sinh, ::cosh, ::tanh, ::asinh, ::acosh, ::atanh;\n"
    "using ::isnan, ::isinf, ::isfinite, ::signbit;\n"
    "using ::fabsf, ::fminf, ::fmaxf, ::fmaf, ::floorf, ::ceilf, ::sqrtf, ::powf, ::expf;\n"
    "using ::logf, ::sinf, ::cosf, ::tanhf;\n"
    "}\n";

static const char float_h[] = "#pragma once\n"
                              "#define FLT_RADIX 2\n"
                              "#define FLT_MANT_DIG 24\n"
                              "#define FLT_DIG 6\n"
                              "#define FLT_MIN_EXP (-125)\n"
                              "#define FLT_MAX_EXP 128\n"
                              "#define FLT_MAX 0x1.fffffep127f\n"
                              "#define FLT_MIN 0x1p-126f\n"
                              "#define FLT_TRUE_MIN 0x1p-149f\n"
                              "#define FLT_EPSILON 0x1p-23f\n"
                              "#define DBL_MANT_DIG 53\n"
                              "#define DBL_DIG 15\n"
                              "#define DBL_MIN_EXP (-1021)\n"
                              "#define DBL_MAX_EXP 1024\n"
                              "#define DBL_MAX 0x1.fffffffffffffp1023\n"
                              "#define DBL_MIN 0x1p-1022\n"
                              "#define DBL_TRUE_MIN 0x1p-1074\n"
                              "#define DBL_EPSILON 0x1p-52\n";

/* 64 bits are `long long` because the toolkit's own headers declare them so under NVRTC. */
static const char stdint_h[] =
    "#pragma once\n"
    "typedef signed char int8_t, int_least8_t, int_fast8_t;\n"
    "typedef short int16_t, int_least16_t, int_fast16_t;\n"
    "typedef int int32_t, int_least32_t, int_fast32_t;\n"
    "typedef long long int64_t, int_least64_t, int_fast64_t, intptr_t, intmax_t;\n"
    "typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t;\n"
    "typedef unsigned short uint16_t, uint_least16_t, uint_fast16_t;\n"
    "typedef unsigned uint32_t, uint_least32_t, uint_fast32_t;\n"
    "typedef unsigned long long uint64_t, uint_least64_t, uint_fast64_t, uintptr_t, uintmax_t;\n"
    "#define INT8_MIN SCHAR_MIN\n"
    "#define INT8_MAX SCHAR_MAX\n"
    "#define UINT8_MAX UCHAR_MAX\n"
    "#define INT16_MIN SHRT_MIN\n"
    "#define INT16_MAX SHRT_MAX\n"
    "#define UINT16_MAX USHRT_MAX\n"
    "#define INT32_MIN INT_MIN\n"
    "#define INT32_MAX INT_MAX\n"
    "#define UINT32_MAX UINT_MAX\n"
    "#define INT64_MIN LLONG_MIN\n"
    "#define INT64_MAX LLONG_MAX\n"
    "#define UINT64_MAX ULLONG_MAX\n"
    "#define SIZE_MAX UINT64_MAX\n"
    "#define INT32_C(value) value\n"
    "#define UINT32_C(value) value##U\n"
    "#define INT64_C(value) value##LL\n"
    "#define UINT64_C(value) value##ULL\n";

static const char cstdint[] =
    "#pragma once\n"
    "#include <stdint.h>\n"
    "namespace std {\n"
    "using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::intptr_t, ::size_t;\n"
    "using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uintptr_t;\n"
    "}\n";

const kb_cuda_header kb_cuda_headers[] = {
    {"kb_prelude.h", prelude},
    {"limits.h", limits_h},
    {"climits", ""},
    {"math.h", math_h},
    {"cmath", cmath},
    {"float.h", float_h},
    {"cfloat", "#include <float.h>\n"},
    {"stdint.h", stdint_h},
    {"inttypes.h", "#include <stdint.h>\n"},
    {"cstdint", cstdint},
    {"stdio.h", ""},
    {"cstdio", "namespace std { using ::printf, ::size_t; }\n"},
    {"stdlib.h", ""},
    {"cstdlib", "namespace std { using ::abs, ::size_t; }\n"},
    {"stddef.h", ""},
    {"cstddef", "namespace std { using ::ptrdiff_t, ::size_t; }\n"},
    {"string.h", ""},
    {"cstring", "namespace std { using ::memcpy, ::memset, ::size_t; }\n"},
    {"assert.h", ""},
    {"cassert", ""},
    {"stdbool.h", ""},
    {"cuda.h", ""},
    {"cuda_runtime.h", ""},
    {"cuda_runtime_api.h", ""},
    {"device_launch_parameters.h", ""},
    {"device_functions.h", ""},
};
const size_t kb_cuda_header_count = KB_COUNT(kb_cuda_headers);

/* Shell patterns: C++'s and C's libraries, the system's, and NVIDIA's for the host. */
static const char host_headers[] =
    "algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex "
    "concepts condition_variable coroutine deque exception execution filesystem format "
    "forward_list fstream random "
    "functional future initializer_list iomanip ios iosfwd iostream istream iterator latch limits "
    "list locale map memory memory_resource mutex new numbers numeric optional ostream queue "
    "ranges ratio regex scoped_allocator semaphore set shared_mutex source_location span sstream "
    "stack stdexcept stop_token streambuf string string_view syncstream system_error thread tuple "
    "type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant vector "
    "version ccomplex cctype cerrno cfenv cinttypes ciso646 clocale csetjmp csignal cstdalign "
    "cstdarg cstdbool ctgmath ctime cuchar cwchar cwctype "
    "alloca.h complex.h ctype.h dirent.h dlfcn.h err.h errno.h fcntl.h fenv.h getopt.h iso646.h "
    "libgen.h locale.h malloc.h memory.h omp.h poll.h pthread.h sched.h semaphore.h setjmp.h "
    "signal.h stdalign.h stdarg.h strings.h tgmath.h time.h uchar.h unistd.h wchar.h wctype.h "
    "*intrin.h arpa/* bits/* ext/* linux/* net*/* sys/* "
    "cublas*.h cuda_profiler_api.h cudnn*.h cufft*.h curand.h cusolver*.h cusparse*.h nccl.h "
    "driver_functions.h driver_types.h common_functions.h sm_*.h nvml.h nvrtc.h nvToolsExt.h "
    "nvtx3/* thrust/*";

static bool is_host_header(const char *name)
{
    for (const char *at = host_headers; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (fnmatch(kb_say("%.*s", (int)length, at).text, name, 0) == 0)
            return true;
        at += length;
    }
    return false;
}

static char *stand_in_for(const char *name, bool maps_to_toolkit)
{
    if (strcmp(name, "bits/stdc++.h") == 0)
        return kb_strdup("#include <cfloat>\n#include <cmath>\n#include <cstdint>\n");
    if (!maps_to_toolkit ||
        !kb_token_is(
            &(kb_token){(char *)name, strlen(name)},
            "algorithm array bit complex concepts functional limits numbers numeric optional span "
            "tuple type_traits utility"))
        return kb_strdup("");
    return kb_format("#if __has_include(<cuda/std/%s>)\n#include <cuda/std/%s>\n"
                     "namespace std { using namespace ::cuda::std; }\n#endif\n",
                     name, name);
}

kb_cuda_header *kb_cuda_host_headers(char *text, bool maps_to_toolkit, size_t *count)
{
    enum { MAX_HEADERS = 256 };
    size_t token_count = 0;
    kb_token *tokens = kb_tokens_of(text, &token_count);
    kb_cuda_header *headers = NULL;
    *count = 0;
    for (const kb_token *t = tokens; t->length && *count < MAX_HEADERS; t++) {
        if (!t->directive || !kb_token_is(t, "include") || !t[1].length)
            continue;
        const char *start = t[1].start + 1;
        kb_phrase name = kb_say("%.*s", (int)strcspn(start, ">\"\n"), start);
        bool is_new = is_host_header(name.text);
        for (size_t i = 0; i < *count; i++)
            is_new &= strcmp(headers[i].name, name.text) != 0;
        if (is_new)
            *KB_PUSH(headers, *count) =
                (kb_cuda_header){kb_strdup(name.text), stand_in_for(name.text, maps_to_toolkit)};
    }
    free(tokens);
    return headers;
}
