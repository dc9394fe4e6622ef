/* The part of the C library that nvcc makes visible in every file. Host functions are only
 * declared: host code must compile, but it never runs on the simulator. */
#pragma once

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define CLOCKS_PER_SEC 1000000L

typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef long ssize_t;
typedef long clock_t;
typedef long time_t;

KB_ANYWHERE void *memcpy(void *to, const void *from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}

KB_ANYWHERE void *memset(void *to, int byte, size_t size)
{
    return __builtin_memset(to, byte, size);
}

KB_ANYWHERE void *operator new(size_t, void *place)
{
    return place;
}

extern "C" {
int printf(const char *format, ...);
__device__ int printf(const char *format, ...);
__host__ __device__ void *malloc(size_t size);
__host__ __device__ void free(void *p);
clock_t clock();

void *calloc(size_t count, size_t size);
void *realloc(void *p, size_t size);
void *aligned_alloc(size_t alignment, size_t size);
int posix_memalign(void **p, size_t alignment, size_t size);
[[noreturn]] void exit(int status);
[[noreturn]] void abort();
int atexit(void (*function)());
char *getenv(const char *name);
int system(const char *command);
int rand();
void srand(unsigned seed);
long random();
void srandom(unsigned seed);
double drand48();
void srand48(long seed);
int atoi(const char *text);
long atol(const char *text);
long long atoll(const char *text);
double atof(const char *text);
long strtol(const char *text, char **end, int base);
long long strtoll(const char *text, char **end, int base);
unsigned long strtoul(const char *text, char **end, int base);
unsigned long long strtoull(const char *text, char **end, int base);
float strtof(const char *text, char **end);
double strtod(const char *text, char **end);
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

void *memmove(void *to, const void *from, size_t size);
int memcmp(const void *a, const void *b, size_t size);
size_t strlen(const char *text);
int strcmp(const char *a, const char *b);
int strncmp(const char *a, const char *b, size_t size);
char *strcpy(char *to, const char *from);
char *strncpy(char *to, const char *from, size_t size);
char *strcat(char *to, const char *from);
char *strchr(const char *text, int c);
char *strrchr(const char *text, int c);
char *strstr(const char *text, const char *part);
char *strtok(char *text, const char *separators);
char *strdup(const char *text);
char *strerror(int error);

struct timespec {
    time_t tv_sec;
    long tv_nsec;
};
struct timeval {
    time_t tv_sec;
    long tv_usec;
};
enum { CLOCK_REALTIME, CLOCK_MONOTONIC };
time_t time(time_t *now);
double difftime(time_t end, time_t start);
int clock_gettime(int clock, timespec *now);
}
