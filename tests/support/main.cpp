// The main of every suite. It says which back end runs it, and fails at once if that has no GPU.
#define DOCTEST_CONFIG_IMPLEMENT
#include <cuda_runtime.h>
#include <doctest/doctest.h>

#include <cstdio>
#include <string>

int main(int argc, char** argv) {
  doctest::Context tests(argc, argv);

  cudaDeviceProp gpu{};
  if (const cudaError_t status = cudaGetDeviceProperties(&gpu, 0); status != cudaSuccess) {
    std::printf(
        "These tests were built for CUDA, but there is no usable GPU: %s.\n"
        "Choose STRATA_BACKEND=simulator to run them on the CPU.\n",
        cudaGetErrorString(status));
    return 1;
  }
  std::printf("Back end: %s\n", gpu.name);

  // A case that needs much memory says so in its name, and is skipped on a smaller GPU.
  for (size_t needed = gpu.totalGlobalMem / 1'000'000'000 + 1; needed < 100; ++needed)
    tests.addFilter("test-case-exclude", ("*(" + std::to_string(needed) + " GB)*").c_str());
  return tests.run();
}
