#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <limits>

#include <strata/block/reduce.cuh>
#include <strata/block/row.cuh>
#include <strata/block/thread_reduce.cuh>

#include "support.cuh"

using harness::DeviceArray;
using support::Join;
using support::Span;

namespace {

// Counts the calls that are given a value which no thread was said to hold.
struct WatchedJoin {
  int* strays;
  __device__ Span operator()(const Span& left, const Span& right) const {
    if (left.begin < 0 || right.begin < 0 || left.end != right.begin) atomicAdd(strays, 1);
    return Join{}(left, right);
  }
};

__device__ Span span_or_poison(int index, int count) {
  return index < count ? Span{index, index + 1} : Span{-2, -2};
}

__global__ void thread_kernel(WatchedJoin join, Span* out) {
  const int count = static_cast<int>(threadIdx.x) + 1;
  strata::Array<Span, 7> items;
  for (int i = 0; i < 7; ++i) items[i] = span_or_poison(i, count);
  out[threadIdx.x] = strata::thread::reduce(items, join, count);
}

// Block b reduces b + 1 values.
__global__ void warp_kernel(WatchedJoin join, Span* out) {
  const int count = static_cast<int>(blockIdx.x) + 1;
  const Span total = strata::warp::reduce(span_or_poison(strata::warp::lane(), count), join, count,
                                          static_cast<int>(blockDim.x));
  if (threadIdx.x == 0) out[blockIdx.x] = total;
}

// Each block reduces twice on one storage.
template <int threads>
__global__ void __launch_bounds__(threads)
    block_kernel(const int* counts, WatchedJoin join, Span* out) {
  __shared__ strata::block::ReduceStorage<Span, threads> storage;
  const int thread = static_cast<int>(threadIdx.x);
  const Span whole = strata::block::reduce(Span{thread, thread + 1}, join, storage);
  __syncthreads();
  const int count = counts[blockIdx.x];
  const Span part = strata::block::reduce(span_or_poison(thread, count), join, storage, count);
  if (thread == 0) {
    out[size_t{2} * blockIdx.x] = whole;
    out[size_t{2} * blockIdx.x + 1] = part;
  }
}

template <int threads>
void check_block_reduce() {
  const std::set<int> sizes = support::around({0, 32, 64, threads / 2, threads}, 0, threads);
  const std::vector<int> counts(sizes.begin(), sizes.end());
  const DeviceArray<int> device_counts(counts);
  const DeviceArray<int> strays(1);
  const DeviceArray<Span> out(2 * counts.size());
  harness::launch(block_kernel<threads>, counts.size(), threads, device_counts.data(),
                  WatchedJoin{strays.data()}, out.data());

  const std::vector<Span> totals = out.to_host();
  for (size_t i = 0; i < counts.size(); ++i) {
    INFO(threads, " threads, count ", counts[i]);
    CHECK(totals[2 * i] == Span{0, threads});
    CHECK(totals[2 * i + 1] == (counts[i] == 0 ? Span{-2, -2} : Span{0, counts[i]}));
  }
  CHECK(strays.to_host()[0] == 0);
}

template <class T, int threads>
__global__ void compose_kernel(const T* in, T* out) {
  __shared__ strata::block::ReduceStorage<T, threads> storage;
  const T total = strata::block::reduce(in[threadIdx.x], support::ComposeBytes{}, storage);
  if (threadIdx.x == 0) *out = total;
}

constexpr int fold_threads = 70;

__global__ void fold_kernel(const int* counts, int rows, WatchedJoin join, Span* out) {
  __shared__ strata::block::FoldStorage<Span, fold_threads> fold_storage;
  __shared__ strata::block::ReduceStorage<Span, fold_threads> reduce_storage;
  strata::block::Row<Span> so_far;
  for (int row = 0, begin = 0; row < rows; begin += counts[row++]) {
    const Span mine = span_or_poison(begin + static_cast<int>(threadIdx.x), begin + counts[row]);
    so_far = strata::block::fold_in_order(so_far, {mine, counts[row]}, join, fold_storage);
  }
  const Span total = strata::block::reduce(so_far.value, join, reduce_storage, so_far.count);
  if (threadIdx.x == 0) *out = total;
}

template <class T>
__global__ void extremes_kernel(T left, T right, float* out) {
  out[0] = strata::Minimum{}(left, right);
  out[1] = strata::Maximum{}(left, right);
}

}  // namespace

TEST_CASE("thread::reduce keeps the order and stops at the count") {
  const DeviceArray<int> strays(1);
  const DeviceArray<Span> out(7);
  harness::launch(thread_kernel, 1, 7, WatchedJoin{strays.data()}, out.data());
  const std::vector<Span> totals = out.to_host();
  for (int count = 1; count <= 7; ++count) CHECK(totals[count - 1] == Span{0, count});
  CHECK(strays.to_host()[0] == 0);
}

TEST_CASE("warp::reduce is right for every count in every size of warp") {
  for (int lanes = 1; lanes <= 32; ++lanes) {
    INFO(lanes, " lanes");
    const DeviceArray<int> strays(1);
    const DeviceArray<Span> out(lanes);
    harness::launch(warp_kernel, lanes, lanes, WatchedJoin{strays.data()}, out.data());
    const std::vector<Span> totals = out.to_host();
    for (int count = 1; count <= lanes; ++count) CHECK(totals[count - 1] == Span{0, count});
    CHECK(strays.to_host()[0] == 0);
  }
}

TEST_CASE("block::reduce is right for whole and short warps, and for partial counts") {
  []<int... threads>(std::integer_sequence<int, threads...>) {
    (check_block_reduce<threads>(), ...);
  }(std::integer_sequence<int, 1, 2, 3, 17, 31, 32, 33, 63, 64, 65, 96, 100, 255, 256, 257, 511,
                          512, 513, 992, 993, 1023, 1024>{});
}

TEST_CASE_TEMPLATE("block::reduce moves items of any size", T, support::Bytes<1>, support::Bytes<3>,
                   support::Bytes<6, 2>, support::Bytes<13>, support::Bytes<24, 8>,
                   support::Bytes<1024, 4>) {
  constexpr int threads = 70;
  const std::vector<T> items = support::random_items<T>(threads);
  const DeviceArray<T> in(items);
  const DeviceArray<T> out(1);
  harness::launch(compose_kernel<T, threads>, 1, threads, in.data(), out.data());
  CHECK(out.to_host()[0] ==
        std::accumulate(items.begin() + 1, items.end(), items[0], support::ComposeBytes{}));
}

TEST_CASE("fold_in_order joins rows of any lengths") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<int> counts(1 + random() % 8);
    for (int& count : counts)
      count = random() % 3 == 0 ? fold_threads : static_cast<int>(random() % fold_threads);
    counts.back() = std::max(counts.back(), 1);

    const DeviceArray<int> device_counts(counts);
    const DeviceArray<int> strays(1);
    const DeviceArray<Span> out(1);
    harness::launch(fold_kernel, 1, fold_threads, device_counts.data(), counts.size(),
                    WatchedJoin{strays.data()}, out.data());
    CHECK(out.to_host()[0] == Span{0, std::accumulate(counts.begin(), counts.end(), 0)});
    CHECK(strays.to_host()[0] == 0);
  }
}

TEST_CASE_TEMPLATE("Minimum and Maximum let a NaN win from either side, and the left win a tie", T,
                   float, __half, __nv_bfloat16) {
  const auto extremes = [](float left, float right) {
    const DeviceArray<float> out(2);
    harness::launch(extremes_kernel<T>, 1, 1, T(left), T(right), out.data());
    return out.to_host();
  };
  constexpr float infinity = std::numeric_limits<float>::infinity();
  CHECK(extremes(2, 1) == std::vector<float>{1, 2});
  CHECK(extremes(-infinity, infinity) == std::vector<float>{-infinity, infinity});
  for (const float result : extremes(NAN, infinity)) CHECK(std::isnan(result));
  for (const float result : extremes(-infinity, NAN)) CHECK(std::isnan(result));
  for (const float result : extremes(-0.0F, 0.0F)) CHECK(std::signbit(result));
}
