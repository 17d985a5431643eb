// What the simulator is too slow for, or has no model of: scan, select and segmented reduce.
#include <strata/strata.cuh>

#include "gpu_only.cuh"
#include "graph.hpp"

using strata::Buffer;
using support::Span;
using namespace gpu_only;

namespace {

// Keeps the memory busy, and its threads' places on an SM taken, for a number of clock cycles.
__global__ void hog_kernel(long long cycles, int* junk, int n) {
  const long long start = clock64();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; clock64() - start < cycles;
       i = (i + 1'000'003) % n) {
    junk[i] += 1;
  }
}

}  // namespace

TEST_CASE("scans in place are right round 2^31 and 2^32 items (18 GB)") {
  Buffer<std::uint32_t> items(two_32 + 2'000'000);
  strata::Context context;
  for (const std::int64_t n : sizes) {
    INFO("n ", n);
    std::uint32_t* const in = items.data() + n % 2;
    for_each_index(n + 1, [=] __device__(std::int64_t i) { in[i] = i % 2 == 0 ? 3 : 4; });
    strata::exclusive_scan(context, in, n, in);
    CHECK(matches(in, n + 1, [=] __device__(std::int64_t i) {
      return i < n ? i / 2 * 7 + i % 2 * 3 : 3 + i % 2;
    }));
  }
}

TEST_CASE("selects are right round 2^31 and 2^32 items, kept or not (10 GB)") {
  Buffer<std::uint8_t> items(two_32 + 2'000'000);
  Buffer<std::uint8_t> others(two_32 + 2'000'000);
  Buffer<std::int64_t> count(1);
  std::uint8_t* const in = items.data();
  strata::Context context;
  for (const std::int64_t n : sizes) {
    INFO("n ", n);
    // Item 1 is the one zero, and the others go round from 1 to 251.
    const auto after_zero = []
        __device__(std::int64_t i) { return (i == 0 ? 0 : i + 1) % 251 + 1; };
    for_each_index(n, [=] __device__(std::int64_t i) { in[i] = i == 1 ? 0 : i % 251 + 1; });
    strata::partition(context, in, n, others.data(), others.data() + 1, count.data(),
                      [] __device__(std::uint8_t x) { return x == 0; });
    CHECK(count.to_host()[0] == 1);
    CHECK(matches(others.data() + 1, n - 1, after_zero));

    strata::select_if(context, in, n, in, count.data(),
                      [] __device__(std::uint8_t x) { return x != 0; });
    CHECK(count.to_host()[0] == n - 1);
    CHECK(matches(in, n - 1, after_zero));

    for_each_index(n, [=] __device__(std::int64_t i) { in[i] = i / 3 % 251; });
    strata::unique(context, in, n, in, count.data());
    CHECK(count.to_host()[0] == (n + 2) / 3);
    CHECK(matches(in, (n + 2) / 3, [] __device__(std::int64_t i) { return i % 251; }));
  }
}

TEST_CASE("segments are right round 2^31 and 2^32 items, and as many segments (5 GB)") {
  const auto numbers = strata::counting(std::int64_t{0});
  const auto spans = strata::transformed(
      numbers, [] __host__ __device__(std::int64_t i) { return Span{i + 1, i + 2}; });
  const auto bytes = strata::transformed(numbers, [] __host__ __device__(std::int64_t i) {
    return static_cast<std::uint8_t>(i % 251);
  });
  Buffer<std::uint8_t> out(two_32 + 2'000'000);
  Buffer<Span> joined(1);
  strata::Context context;
  for (const std::int64_t n : sizes) {
    INFO("n ", n);
    const Buffer<std::int64_t> whole{0, n};
    strata::segmented_reduce(context, spans, n, whole.data(), 1, joined.data(), support::Join{},
                             Span{0, 1});
    CHECK(joined.to_host()[0] == Span{0, n + 1});

    // Segments of 251 x 1000 + 2 items, which are taken whole; and of one item.
    constexpr std::int64_t length = 251'002;
    const auto starts =
        strata::transformed(numbers, [] __host__ __device__(std::int64_t s) { return s * length; });
    strata::segmented_reduce(context, bytes, n, starts, n / length, out.data());
    CHECK(matches(out.data(), n / length, [] __device__(std::int64_t s) {
      return 1000 * (250 * 251 / 2) + 2 * s % 251 + (2 * s + 1) % 251;
    }));
    strata::segmented_reduce(context, bytes, n, numbers, n, out.data());
    CHECK(matches(out.data(), n, [] __device__(std::int64_t s) { return s % 251; }));
  }
}

TEST_CASE("replayed graphs give the same bits while another stream holds most of the GPU") {
  constexpr int n = 20'000'000;
  const Buffer<float> in(support::random_items<float>(n));
  const Buffer<int> offsets{0, 5, n - 7, n};
  Buffer<float> sums(n);
  Buffer<float> kept(n);
  Buffer<float> totals(3);
  Buffer<int> count(1);
  strata::Context context;
  const auto calls = [&] {
    strata::inclusive_scan(context, in.data(), n, sums.data());
    strata::exclusive_scan(context, in.data(), n, kept.data());
    strata::select_if(context, kept.data(), n, kept.data(), count.data(),
                      [] __device__(float x) { return __float_as_int(x) % 3 != 0; });
    strata::segmented_reduce(context, in.data(), n, offsets.data(), 3, totals.data());
  };
  const auto results = [&] {
    return std::tuple(sums.to_host(), kept.to_host(), totals.to_host(), count.to_host());
  };
  calls();
  const auto alone = results();
  const support::Graph graph(context.stream(), calls);

  cudaStream_t other = nullptr;
  harness::check(cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking));
  Buffer<int> junk(1 << 26);
  const int room = context.gpu().sm_count * (context.gpu().threads_per_sm / 256);
  for (const int blocks : {room / 8, room / 2, room - 3}) {
    hog_kernel<<<blocks, 256, 0, other>>>(200'000'000, junk.data(), 1 << 26);
    for (int replay = 0; replay < 3; ++replay) graph.replay();
    harness::check(cudaStreamSynchronize(other));
    CHECK((results() == alone));
  }
  harness::check(cudaStreamDestroy(other));
}

TEST_CASE("tiles are staged from managed and pinned memory, and to it") {
  constexpr int n = 1'000'003;
  int* managed = nullptr;
  int* pinned = nullptr;
  harness::check(cudaMallocManaged(&managed, n * sizeof(int)));
  harness::check(cudaMallocHost(&pinned, n * sizeof(int)));
  std::fill_n(managed, n, 1);

  strata::Context context;
  strata::inclusive_scan(context, managed, n, pinned);
  strata::inclusive_scan(context, pinned, n, managed, strata::Maximum{});
  context.synchronize();
  std::vector<int> expected(n);
  std::iota(expected.begin(), expected.end(), 1);
  CHECK(support::first_difference(std::vector(managed, managed + n), expected) == -1);
  harness::check(cudaFree(managed));
  harness::check(cudaFreeHost(pinned));
}

TEST_CASE("no scan ever reads a stale state, in many calls on changing data") {
  constexpr int n = 300'000;
  constexpr int calls = 5000;
  Buffer<std::int64_t> sums(n);
  Buffer<std::int64_t> out(calls);
  strata::Context context;
  std::vector<std::int64_t> expected(calls);
  for (int i = 0; i < calls; ++i) {
    strata::inclusive_scan(context, strata::counting(i), n, sums.data());
    strata::reduce(context, sums.data(), n, out.data() + i);
    expected[i] = std::int64_t{n - 1} * n * (n + 1) / 6 + std::int64_t{n} * (n + 1) / 2 * i;
  }
  CHECK(support::first_difference(out.to_host(), expected) == -1);
}
