// Measure a job whose result is an array, in Strata and in CUB, beside a device copy.
#pragma once

#include <strata/context.hpp>

#include "data.cuh"
#include "timer.cuh"
#include "workload.hpp"

namespace bench {

// A Case is made from a size, and holds its input `in` and its outputs. It has `strata(context)`,
// `cub(scratch, bytes, stream)`, and `take_verdict()`, which checks the outputs and spoils them.
// It may name its own `timing`. Sizes past 2 to the power `largest` are left out.
template <class Case, class... Settings>
Workload case_workload(std::string name, std::vector<int> headline_sizes, int largest,
                       Settings... settings) {
  const auto measure = [=](const std::vector<std::uint64_t>& sizes) {
    strata::Context context;
    Timing timing = Timer::usual;
    if constexpr (requires { Case::timing; }) timing = Case::timing;
    Timer timer(context.stream(), timing);
    std::vector<Measurement> measurements;
    for (const std::uint64_t size : sizes) {
      Case job(static_cast<int>(size), settings...);  // An int lets CUB use 32-bit offsets.
      size_t bytes = 0;
      harness::check(job.cub(nullptr, bytes, context.stream()));
      strata::Buffer<char> scratch(bytes);
      strata::Buffer<char> copy(size * sizeof(*job.in));

      Measurement measured{};
      measured.strata = timer.time([&] { job.strata(context); });
      measured.strata_right = job.take_verdict();
      measured.cub =
          timer.time([&] { harness::check(job.cub(scratch.data(), bytes, context.stream())); });
      measured.cub_right = job.take_verdict();
      measured.copy = timer.time([&] {
        harness::check(cudaMemcpyAsync(copy.data(), job.in, copy.size(), cudaMemcpyDeviceToDevice,
                                       context.stream()));
      });
      measurements.push_back(measured);
    }
    return measurements;
  };
  return {std::move(name), std::move(headline_sizes), measure, true, largest};
}

template <class Test>
__global__ void count_failures_kernel(size_t n, Test test, unsigned long long* failures) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    if (!test(i)) atomicAdd(failures, 1);
  }
}

// Whether `test(i)`, on the device, is true for every i below n.
template <class Test>
bool for_all(size_t n, Test test) {
  strata::Buffer<unsigned long long> failures(1);
  harness::launch(count_failures_kernel<Test>, 2048, 128, n, test, failures.data());
  return failures.to_host()[0] == 0;
}

// So that one library's right answer cannot pass for the other's.
template <class T>
void spoil(strata::Buffer<T>& out) {
  harness::check(cudaMemset(out.data(), 0x55, out.size() * sizeof(T)));
}

}  // namespace bench
