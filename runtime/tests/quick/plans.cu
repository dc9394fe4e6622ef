/* Makes the accesses that a plan lists, so that one compiled kernel stands for many. The numbers
 * are those of test_quick.c. */
enum { LOAD, STORE, ADD, BARRIER, WARP_SYNC, HALF_WARP_SYNC };
enum { SHARED_BYTES = 4096, PLAN_WORDS = 8 };

template <typename T> __device__ int value_of(T value)
{
    return (int)value;
}

__device__ int value_of(int4 value)
{
    return value.x + value.y - value.z + value.w;
}

#define ACCESS(array, type, made)                                                                  \
    if (verb == LOAD)                                                                              \
        sum += value_of(((type *)array)[i]);                                                       \
    else                                                                                           \
        ((type *)array)[i] = made;

#define ACCESS_BY_SIZE(array)                                                                      \
    if (verb == ADD)                                                                               \
        atomicAdd((int *)array + i, sum);                                                          \
    else if (size == 1) {                                                                          \
        ACCESS(array, char, (char)sum)                                                             \
    } else if (size == 4) {                                                                        \
        ACCESS(array, int, sum)                                                                    \
    } else if (size == 8) {                                                                        \
        ACCESS(array, long long, sum)                                                              \
    } else {                                                                                       \
        ACCESS(array, int4, make_int4(sum, 1, sum, me))                                            \
    }

template <class Warp> __device__ void follow(const int *plan, char *data, int *sums, int steps)
{
    __shared__ __align__(16) char tile[SHARED_BYTES];
    int me = threadIdx.x, sum = blockIdx.x;
    for (int i = me; i < SHARED_BYTES / 4 - 1; i += blockDim.x)
        ((int *)tile)[i] = i;
    __syncthreads();
    for (; steps > 0; steps--, plan += PLAN_WORDS) {
        int verb = plan[0], size = plan[1], is_shared = plan[2], stride = plan[3];
        int i = plan[4] + me % 16 * stride + me / 16 * plan[5];
        if (plan[7] >= 0 && plan[7] != blockIdx.x)
            continue;
        if (verb == BARRIER) {
            __syncthreads();
        } else if (verb > BARRIER) {
            Warp::sync(verb == WARP_SYNC ? ~0U : 0xFFFFU << (me & 16));
        } else if (!(plan[6] >> me % 32 & 1)) {
            continue;
        } else if (is_shared) {
            ACCESS_BY_SIZE(tile)
        } else {
            i += blockIdx.x * (SHARED_BYTES / size);
            ACCESS_BY_SIZE(data)
        }
        sum = sum % 1024 * 3 + me / 8 - sum / 4;
    }
    sums[blockIdx.x * blockDim.x + me] = sum;
}

struct apart {
    static __device__ void sync(unsigned) {}
};

struct in_step {
    static __device__ void sync(unsigned mask) { __syncwarp(mask); }
};

__global__ void with_barriers(const int *plan, char *data, int *sums, int steps)
{
    follow<apart>(plan, data, sums, steps);
}

__global__ void with_warp_syncs(const int *plan, char *data, int *sums, int steps)
{
    follow<in_step>(plan, data, sums, steps);
}

/* With an index, it writes that one element; else it adds 1 to them all. */
__global__ void add_to_the_written(const float *in, float *out, int only)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (only < 0)
        out[i] = in[i] + 1;
    else if (i == only)
        out[i] = 1;
}
