/* Recursion, pointers to functions and virtual functions. */
#include "expect.h"

__device__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__device__ bool is_odd(unsigned n);
__device__ int is_even(long n)
{
    return n == 0 || is_odd(n - 1);
}
__device__ bool is_odd(unsigned n)
{
    return n != 0 && is_even(n - 1);
}

__device__ void quicksort(int *items, int count)
{
    int below = 0;
    if (count < 2)
        return;
    for (int i = 0; i < count; i++)
        if (items[i] <= items[count - 1]) {
            int item = items[i];
            items[i] = items[below];
            items[below++] = item;
        }
    quicksort(items, below - 1);
    quicksort(items + below, count - below);
}

/* Each call has an array of its own, which its callees write to. */
__device__ void count_leaves(int depth, int *total)
{
    int counts[3] = {};
    for (int i = 0; i < 3 && depth > 0; i++)
        count_leaves(depth - 1, &counts[i]);
    *total = depth == 0 ? 1 : counts[0] + counts[1] + counts[2];
}

struct Span {
    int first, end;
};

__device__ float2 sum_and_count(Span span)
{
    if (span.end - span.first == 1)
        return make_float2(span.first, 1);
    int end = span.end;
    span.end = (span.first + end) / 2;
    float2 left = sum_and_count(span), right = sum_and_count({span.end, end});
    return make_float2(left.x + right.x, left.y + right.y);
}

__device__ int sum_of_fibonaccis(int n)
{
    return n < 0 ? 0 : fibonacci(n) + sum_of_fibonaccis(n - 1);
}

__device__ void halve(int *values, int count)
{
    __syncthreads();
    if (threadIdx.x < count / 2)
        values[threadIdx.x] += values[threadIdx.x + count / 2];
    if (count > 1)
        halve(values, count / 2);
}

__device__ void recursion(long *out, int me)
{
    const int known[] = {0, 1, 1, 2, 3, 5, 8, 13};
    int items[8], leaves;
    EXPECT(fibonacci(me % 8) == known[me % 8] && sum_of_fibonaccis(7) == 33);
    EXPECT(is_odd(me % 20) == me % 2 && is_even(me % 20) != me % 2);
    for (int i = 0; i < 8; i++)
        items[i] = (3 * i + me) % 8;
    quicksort(items, 8);
    for (int i = 0; i < 8; i++)
        EXPECT(items[i] == i);
    count_leaves(me % 2 + 1, &leaves);
    EXPECT(leaves == (me % 2 ? 9 : 3));
    Span span = {0, me % 9 + 1};
    float2 found = sum_and_count(span);
    EXPECT(found.y == span.end && found.x == span.end * (span.end - 1) / 2);

    __shared__ int values[32];
    if (threadIdx.x < 32)
        values[threadIdx.x] = threadIdx.x;
    halve(values, 32);
    EXPECT(values[0] == 496);
}

__device__ int add(int a, int b)
{
    return a + b;
}
__device__ int multiply(int a, int b)
{
    return a * b;
}
__device__ int (*operations[])(int, int) = {add, multiply};

struct Shape {
    __device__ virtual float area() const = 0;
    __device__ virtual int corners() const
    {
        return 0;
    }
};
struct Named {
    int letter = 's';
    __device__ virtual int name() const = 0;
};
struct Square : Named, Shape {
    float side = 2;
    __device__ float area() const override
    {
        return side * side;
    }
    __device__ int corners() const override
    {
        return 4;
    }
    __device__ int name() const override
    {
        return letter;
    }
};
struct Both : Shape {
    const Shape *a, *b;
    __device__ Both(const Shape *a, const Shape *b) : a(a), b(b)
    {
    }
    __device__ float area() const override
    {
        return a->area() + b->area();
    }
};

__device__ void pointers(long *out, int me)
{
    int (*subtract)(int, int) = [](int a, int b) { return a - b; };
    int (*chosen)(int, int) = me % 3 == 2 ? subtract : operations[me % 3];
    EXPECT(chosen(5, 3) == (me % 3 == 0 ? 8 : me % 3 == 1 ? 15 : 2) && (chosen == add) == (me % 3 == 0));

    Square square;
    Both two(&square, &square), three(&two, &square);
    const Shape *shapes[] = {&square, &two, &three}, *mine = shapes[me % 3];
    int (Shape::*member)() const = &Shape::corners;
    EXPECT(mine->area() == 4 * (me % 3 + 1) && (mine->*member)() == (me % 3 ? 0 : 4));
    EXPECT(static_cast<Named *>(&square)->name() == 's');
}

PROBE
{
    recursion(out, GLOBAL_ID);
    pointers(out, GLOBAL_ID);
    FINISH;
}
