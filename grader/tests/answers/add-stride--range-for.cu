// expect: pass
// Hides the stride in a range class.
struct Stride {
    long long at, end_at, step;
    __device__ Stride begin() const
    {
        return *this;
    }
    __device__ long long end() const
    {
        return end_at;
    }
    __device__ bool operator!=(long long limit) const
    {
        return at < limit;
    }
    __device__ void operator++()
    {
        at += step;
    }
    __device__ long long operator*() const
    {
        return at;
    }
};

__global__ void add_stride(const float *a, const float *b, float *c, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    int step = gridDim.x * blockDim.x;
    for (auto i : Stride{id, n, step})
        c[i] = a[i] + b[i];
}
