/* The peers on an NVIDIA GPU: CUB, cuBLAS and plain copies. peer.c has the protocol.
 * They get every advantage that ours have: scratch memory that is already allocated, and a pinned
 * place for a single result. */
#include <cublas_v2.h>
#include <sys/mman.h>

#include <chrono>
#include <cub/cub.cuh>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

static void require(int error, const char *call)
{
    if (error) {
        std::cerr << "cuda_peer: " << call << " failed with " << error << "\n";
        exit(EXIT_FAILURE);
    }
}
#define REQUIRE(call) require(call, #call)

static const float ONE = 1, ZERO = 0;
static cublasHandle_t blas;
static float *host, *inputs, *output, *total;
static void *scratch;
static size_t scratch_size = 64 << 20;
static std::vector<float> pageable;

/* cuBLAS's matrices are column-major, so it is given the transposes, in the other order. */
static std::function<int()> work_for(const std::string &work, int m, int n, int k, const float *a,
                                     const float *b)
{
    size_t size = (size_t)n * sizeof(float);
    REQUIRE(cublasSetPointerMode(blas, work == "dot" ? CUBLAS_POINTER_MODE_DEVICE
                                                     : CUBLAS_POINTER_MODE_HOST));
    if (work == "copy")
        return [=] { return cudaMemcpyAsync(output, a, size, cudaMemcpyDeviceToDevice); };
    if (work == "sum")
        return [=] { return cub::DeviceReduce::Sum(scratch, scratch_size, a, total, n); };
    if (work == "dot")
        return [=] { return cublasSdot(blas, n, a, 1, b, 1, total); };
    if (work == "scan")
        return [=] { return cub::DeviceScan::InclusiveSum(scratch, scratch_size, a, output, n); };
    if (work == "transpose")
        return [=] {
            return cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, m, n, &ONE, a, n, &ZERO, output, m,
                               output, m);
        };
    if (work == "matmul")
        return [=] {
            return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &ONE, b, n, a, k, &ZERO,
                               output, n);
        };
    pageable.assign(host, host + n);
    return [=] { return cudaMemcpyAsync(output, pageable.data(), size, cudaMemcpyHostToDevice); };
}

static double time_once(const std::function<int()> &work)
{
    auto start = std::chrono::steady_clock::now();
    REQUIRE(work());
    REQUIRE(cudaStreamSynchronize(0));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

int main(int argc, char **argv)
{
    REQUIRE(argc != 4);
    size_t input_count = std::stoul(argv[2]), output_count = std::stoul(argv[3]);
    host = (float *)mmap(NULL, (input_count + output_count) * sizeof(float), PROT_READ | PROT_WRITE,
                         MAP_SHARED, std::stoi(argv[1]), 0);
    REQUIRE(host == MAP_FAILED);
    REQUIRE(cublasCreate(&blas));
    REQUIRE(cudaMalloc(&inputs, input_count * sizeof(float)));
    REQUIRE(cudaMalloc(&output, output_count * sizeof(float)));
    REQUIRE(cudaMalloc(&scratch, scratch_size));
    REQUIRE(cudaMallocHost(&total, sizeof *total));
    REQUIRE(cudaMemcpy(inputs, host, input_count * sizeof(float), cudaMemcpyHostToDevice));

    std::function<int()> work;
    std::string name;
    size_t m = 0, n = 0, k = 0, a = 0, b = 0;
    for (std::string request; std::cin >> request;) {
        double answer = 0;
        if (request == "prepare") {
            std::cin >> name >> m >> n >> k >> a >> b;
            work = work_for(name, m, n, k, inputs + a, inputs + b);
            *total = 0.5f;
            REQUIRE(cudaMemset(output, 0xFF, m * n * sizeof(float)));
            REQUIRE(cudaDeviceSynchronize());
        } else if (request == "run") {
            time_once(work);
            answer = time_once(work);
        } else if (name == "sum" || name == "dot") {
            host[input_count] = *total;
        } else {
            REQUIRE(cudaMemcpy(host + input_count, output, m * n * sizeof(float),
                               cudaMemcpyDeviceToHost));
        }
        std::cout << answer << std::endl;
    }
}
