// What the tests that need a GPU share: sizes that overflow 32 bits, and checks that run on the
// GPU.
#pragma once

#include "support.cuh"

namespace gpu_only {

inline constexpr std::int64_t two_31 = std::int64_t{1} << 31;
inline constexpr std::int64_t two_32 = std::int64_t{1} << 32;
inline constexpr std::int64_t sizes[] = {two_31 - 1, two_31, two_31 + 1, two_32 - 3,
                                         two_32 - 1, two_32, two_32 + 1, two_32 + 1'000'003};

template <class F>
__global__ void each_kernel(std::int64_t n, F f) {
  for (std::int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    f(i);
}

// Not strata::for_each, which is among the things tested.
template <class F>
void for_each_index(std::int64_t n, F f) {
  harness::launch(each_kernel<F>, 2048, 256, n, f);
}

// Whether holds(i) for every i below n.
template <class Predicate>
bool for_all(std::int64_t n, Predicate holds) {
  strata::Buffer<int> wrong(1);
  for_each_index(n, [=, wrong = wrong.data()] __device__(std::int64_t i) {
    if (!holds(i)) *wrong = 1;
  });
  return wrong.to_host()[0] == 0;
}

// Whether out[i] == expected(i) for every i below n.
template <class T, class Expected>
bool matches(const T* out, std::int64_t n, Expected expected) {
  return for_all(n,
                 [=] __device__(std::int64_t i) { return out[i] == static_cast<T>(expected(i)); });
}

}  // namespace gpu_only
