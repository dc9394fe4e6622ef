/* Launches that the host has not waited for. See test_hazards.c. */
#include <stdio.h>

__global__ void update_on_the_device(int *words)
{
    atomicAdd(words, 1);
}

__global__ void update_with_the_host(int *words)
{
    atomicAdd_system(words, 1);
    words[1] = 1;
}

__global__ void print(int *words)
{
    printf("\r");
}
