/* Faults behind recursion and pointers to functions. See test_findings.c for the launch and the
 * marks. */
#define KERNEL(name) __global__ void name(const float *x, float *y, int *zeros, int n)
#define ME threadIdx.x
#define ID (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(recursion_past_the_end)
{
    struct Sum {
        static __device__ float of(const float *x, int count)
        {
            if (count == 1)
                return *x; // out-of-bounds: reads x[100]
            return of(x, count / 2) + of(x + count / 2, count - count / 2);
        }
    };
    y[ID] = Sum::of(x + 96, 5);
}

KERNEL(a_frame_starts_unset)
{
    struct Tree {
        static __device__ int walk(int depth, int index, bool sets)
        {
            int mine[2];
            if (depth > 0)
                return walk(depth - 1, index, true) + walk(depth - 1, index, false);
            if (sets)
                mine[index] = 1;
            return mine[index]; // uninitialized: mine
        }
    };
    y[ID] = Tree::walk(1, ME % 2, true);
}

KERNEL(an_index_that_leaves_its_frame)
{
    struct Chain {
        static __device__ int walk(int depth, int index)
        {
            int mine[2] = {};
            mine[index] = 1; // out-of-bounds: uses index 2
            return depth ? mine[0] + walk(depth - 1, index + 1) : 0;
        }
    };
    y[ID] = Chain::walk(3, 0);
}

KERNEL(recursion_with_no_end)
{
    struct Endless {
        static __device__ int depth(int n)
        {
            return 1 + depth(n - 1); // unsupported: recursion this deep
        }
    };
    y[ID] = Endless::depth(n);
}

__device__ float twice(float a)
{
    return 2 * a;
}

KERNEL(a_null_function)
{
    float (*table[2])(float) = {twice};
    y[ID] = table[ME % 2](1); // trap: thread 1 of block
}

KERNEL(an_unset_function)
{
    float (*chosen)(float);
    if (ME < 40)
        chosen = twice;
    y[ID] = chosen(1); // uninitialized: chosen
}

struct Counter {
    __device__ virtual void count(int *total)
    {
        atomicAdd(total, 1);
    }
};

KERNEL(an_object_that_was_never_constructed)
{
    ((Counter *)zeros)->count(zeros + 4); // out-of-bounds: null or invalid pointer
}

KERNEL(a_race_in_an_override)
{
    struct Hasty : Counter {
        __device__ void count(int *total) override
        {
            ++*total; // race: zeros[0]
        }
    } hasty;
    Counter *counter = &hasty;
    counter->count(zeros);
}
