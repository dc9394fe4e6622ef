/* Alignment is that of the type in the source. See test_findings.c for the launch and the marks. */
#include <cuda_fp16.h>
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)
#define FLOAT4(element) (reinterpret_cast<float4 *>(&(element))[0])

struct Quantised {
    unsigned short scale;
    unsigned char values[6];
};
struct Point {
    float x, y, z, mass;
};
struct Pair {
    double a, b;
};
struct TwoVectors {
    float4 low, high;
};
template <class T> struct alignas(8) Pack {
    T values[2];
};
struct __attribute__((packed)) Tagged {
    char tag;
    int value;
};
struct __attribute__((packed)) Unaligned {
    int value;
};

KERNEL(a_row_padded_by_one)
{
    __shared__ __align__(16) float tile[64][17];
    *(float4 *)&tile[ME][0] = make_float4(1, 2, 3, 4); // misaligned: multiple of 4 elements, such as 20
}

KERNEL(a_row_padded_by_four)
{
    __shared__ __align__(16) float tile[64][20];
    *(float4 *)&tile[ME][4] = make_float4(1, 2, 3, 4);
    y[ID] = FLOAT4(tile[ME][4]).z;
}

KERNEL(a_tile_that_lacks_its_alignment)
{
    __shared__ float tile[64][16];
    FLOAT4(tile[ME][0]) = make_float4(1, 2, 3, 4); // misaligned: Add __align__(16) to the declaration of tile
}

KERNEL(a_tile_behind_a_pointer)
{
    __shared__ float tile[128];
    float2 *pairs = reinterpret_cast<float2 *>(tile);
    pairs[ME] = make_float2(1, 2); // misaligned: Add __align__(8)
}

KERNEL(the_compiler_aligns_a_private_array)
{
    float mine[4];
    *(float4 *)mine = *(const float4 *)x;
    y[ID] = mine[ME % 4];
}

KERNEL(a_tile_after_a_scalar)
{
    __shared__ float total, tile[256];
    total = 0;
    FLOAT4(tile[4 * ME]) = make_float4(1, 2, 3, 4); // misaligned: alignment of only 4
}

KERNEL(casts_on_both_sides)
{
    __shared__ __align__(16) float tile[64][6];
    alignas(16) float mine[4] = {1, 2, 3, 4};
    FLOAT4(tile[ME][0]) = FLOAT4(mine[0]); // misaligned: from byte 24
}

KERNEL(a_reference_into_a_buffer)
{
    float4 v = reinterpret_cast<const float4 &>(x[ME]); // misaligned: x[1]
    y[ID] = v.x;
}

KERNEL(a_reference_to_a_pointers_target)
{
    const float *p = x + 2;
    float4 v = reinterpret_cast<const float4 &>(*p); // misaligned: x[2]
    y[ID] = v.x;
}

KERNEL(a_member_through_a_cast)
{
    __shared__ __align__(16) float tile[64][17];
    ((float4 *)&tile[ME][0])->x = 1; // misaligned: a part of 16 aligned bytes
}

KERNEL(a_vector_inside_a_cast_struct)
{
    __shared__ __align__(16) float tile[64][10];
    ((TwoVectors *)&tile[ME][0])->high = make_float4(1, 2, 3, 4); // misaligned: from byte 56
}

KERNEL(a_struct_of_doubles)
{
    __shared__ __align__(16) float tile[64][5];
    *(Pair *)&tile[ME][0] = Pair{1, 2}; // misaligned: not a multiple of 8
}

KERNEL(a_template_with_alignas)
{
    __shared__ __align__(16) int tile[64][3];
    Pack<int> pack = {{1, 2}};
    *reinterpret_cast<Pack<int> *>(&tile[ME][0]) = pack; // misaligned: not a multiple of 8
}

KERNEL(two_halves)
{
    __shared__ __align__(4) half tile[64][3];
    *(half2 *)&tile[ME][0] = __floats2half2_rn(1, 2); // misaligned: from byte 6
}

KERNEL(two_doubles)
{
    __shared__ double tile[128];
    *(double2 *)&tile[2 * ME] = make_double2(1, 2); // misaligned: alignment of only 8
}

KERNEL(four_ints_at_a_constant_place)
{
    __shared__ __align__(16) int tile[8];
    *(int4 *)&tile[2] = make_int4(1, 2, 3, 4); // misaligned: from byte 8
}

KERNEL(an_int_at_byte_two)
{
    const Quantised *blocks = (const Quantised *)zeros;
    y[ID] = ((const int *)blocks[ME % 4].values)[0]; // misaligned: from byte 2
}

KERNEL(dynamic_memory_suits_any_type)
{
    extern __shared__ char bytes[];
    if (n == 0)
        *(float4 *)bytes = make_float4(1, 2, 3, 4);
}

KERNEL(a_struct_of_floats_needs_no_more_than_a_float)
{
    __shared__ float tile[64][5];
    Point p = {1, 2, 3, 4};
    *(Point *)&tile[ME][1] = p;
    Point back = *(Point *)&tile[ME][1], *unknown = (Point *)(x + 1), *mine = &p;
    *mine = *unknown;
    y[ID] = back.mass + p.x;
}

KERNEL(memcpy_needs_no_alignment)
{
    __shared__ float tile[64][5];
    float4 v = make_float4(1, 2, 3, 4);
    memcpy(&tile[ME][1], &v, sizeof v);
    __builtin_memcpy(&v, &tile[ME][1], sizeof v);
    y[ID] = v.w;
}

__device__ __forceinline__ int load_unaligned(const void *p)
{
    return ((const Unaligned *)p)->value;
}

KERNEL(packed_members_need_none)
{
    const Tagged *tagged = (const Tagged *)zeros;
    Tagged copy = tagged[ME % 6];
    y[ID] = tagged[ME % 6].value + copy.value + load_unaligned((char *)zeros + 1);
}

KERNEL(a_pointer_that_is_rounded_up)
{
    __shared__ char bytes[64 * 16 + 15];
    float4 *vectors = (float4 *)(((size_t)bytes + 15) / 16 * 16);
    vectors[ME] = make_float4(1, 2, 3, 4);
}

KERNEL(a_union_is_as_aligned_as_its_members)
{
    union {
        float elements[4];
        float4 vector;
    } both;
    both.vector = *(const float4 *)x;
    y[ID] = both.elements[ME % 4];
}
