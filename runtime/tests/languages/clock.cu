/* The clock runs on through barriers, and tells more work from less. */
#include "expect.h"

__device__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

PROBE
{
    __shared__ long long slowest;
    long long start = clock64();
    while (threadIdx.x == 40 && clock64() - start < 10000)
        continue;
    if (threadIdx.x == 40)
        slowest = clock64();
    __syncthreads();
    EXPECT(slowest > 10000 && clock() > slowest);

    start = clock64();
    int few = fibonacci(2);
    long long middle = clock64();
    EXPECT(few + fibonacci(6) == 9 && clock64() - middle > 3 * (middle - start));
    FINISH;
}
