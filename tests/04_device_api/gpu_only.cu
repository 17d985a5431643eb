// What the simulator is too slow for, or has no model of.
#include <strata/reduce.cuh>

#include "gpu_only.cuh"

using strata::Buffer;
using support::Span;
using namespace gpu_only;

namespace {

struct SpanAt {
  __device__ Span operator()(std::int64_t i) const { return {i, i + 1}; }
};

__global__ void wait_kernel(const volatile int* go) {
  while (*go == 0) __nanosleep(1000);
}

}  // namespace

TEST_CASE("sums and extrema of real memory are right round 2^31 and 2^32 items (5 GB)") {
  Buffer<std::uint8_t> bytes(two_32 + 2'000'000);
  harness::check(cudaMemset(bytes.data(), 1, bytes.size()));
  Buffer<std::int64_t> out(4);
  strata::Context context;
  for (const std::int64_t n : sizes) {
    for (const int skip : {0, 3}) {
      INFO("n ", n, ", skip ", skip);
      std::uint8_t* const in = bytes.data() + skip;
      harness::check(cudaMemset(in + n - 1, 200, 1));
      strata::reduce(context, in, n, out.data());
      strata::max(context, in, n, out.data() + 1);
      strata::argmax(context, in, n, out.data() + 2, out.data() + 3);
      CHECK(out.to_host() == std::vector<std::int64_t>{n + 199, 200, 200, n - 1});
      harness::check(cudaMemset(in + n - 1, 1, 1));
    }
  }
}

TEST_CASE("the order is kept round 2^31 and 2^32 items") {
  Buffer<Span> out(1);
  strata::Context context;
  for (const std::int64_t n : sizes) {
    strata::transform_reduce(context, strata::counting(std::int64_t{1}), n, out.data(),
                             support::Join{}, SpanAt{}, Span{0, 1});
    CHECK(out.to_host()[0] == Span{0, n + 1});
  }
}

TEST_CASE("the last block never reads a stale partial, in many calls on changing data") {
  constexpr int n = 3'000'000;
  constexpr int calls = 5000;
  Buffer<std::int64_t> out(calls);
  strata::Context context;
  for (int i = 0; i < calls; ++i) strata::reduce(context, strata::counting(i), n, out.data() + i);

  std::vector<std::int64_t> expected(calls);
  for (int i = 0; i < calls; ++i) expected[i] = std::int64_t{n} * (n - 1) / 2 + std::int64_t{n} * i;
  CHECK(out.to_host() == expected);
}

TEST_CASE("a call returns while its stream is still busy, even if the scratch must grow") {
  const Buffer<int> in(std::vector<int>(1'000'000, 1));
  Buffer<int> out(1);
  strata::Context context;
  strata::reduce(context, in.data(), 20'000,
                 out.data());  // CUDA waits when it first loads a kernel.

  int* go = nullptr;
  harness::check(cudaMallocHost(&go, sizeof(int)));
  *go = 0;
  wait_kernel<<<1, 1, 0, context.stream()>>>(go);
  strata::reduce(context, in.data(), in.size(), out.data());
  CHECK(cudaStreamQuery(context.stream()) == cudaErrorNotReady);

  *static_cast<volatile int*>(go) = 1;
  CHECK(out.to_host()[0] == 1'000'000);
  harness::check(cudaFreeHost(go));
}

TEST_CASE("blocking calls work after cudaDeviceReset") {
  const std::vector<int> ones(100'000, 1);
  CHECK(strata::reduce(Buffer(ones)) == 100'000);
  harness::check(cudaDeviceReset());
  CHECK(strata::reduce(Buffer(ones)) == 100'000);
}
