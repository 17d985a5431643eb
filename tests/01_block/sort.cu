#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <strata/block/column_rank.cuh>
#include <strata/block/extent.cuh>
#include <strata/block/histogram.cuh>
#include <strata/block/merge_sort.cuh>
#include <strata/block/radix_sort.cuh>
#include <strata/block/store.cuh>

#include "sorting.cuh"

namespace block = strata::block;
using harness::DeviceArray;
using support::Numbered;

namespace {

template <int threads, int n>
__global__ void __launch_bounds__(threads)
    histogram_kernel(const unsigned* in, int count, unsigned* out) {
  using Layout = block::Striped<threads, n>;
  __shared__ block::Histogram<37> histogram;
  strata::Array<unsigned, n> items;
  block::load<Layout>(in, items, count);
  histogram.clear();
  histogram.add<Layout>(items, [](unsigned item) { return item % 37; }, count);
  histogram.add<Layout>(items, [](unsigned /*item*/) { return 36; }, count);
  __syncthreads();
  for (unsigned bin = threadIdx.x; bin < 37; bin += threads) out[bin] = histogram.counts[bin];
}

template <int threads, int n>
__global__ void __launch_bounds__(threads)
    rank_kernel(const unsigned char* in, int count, int* out, int* counts) {
  using Layout = block::WarpStriped<threads, n>;
  __shared__ block::RadixRank<threads> storage;
  strata::Array<unsigned char, n> items;
  strata::Array<int, n> ranks;
  block::load<Layout>(in, items, count);
  block::radix_rank(
      items, [](int item) { return item; }, [&](int i, int rank) { ranks[i] = rank; }, storage,
      count);
  block::store<Layout>(out, ranks, count);
  for (int digit = static_cast<int>(threadIdx.x); digit < 256; digit += threads)
    counts[digit] = storage.count_of(digit);
}

template <int threads, int n>
__global__ void __launch_bounds__(threads)
    column_kernel(const unsigned char* in, int count, int* out) {
  __shared__ block::ColumnRank<threads> ranking;
  const int begin = ranking.own_run() * n;
  const int held = min(count - begin, n);
  ranking.clear();
  __syncthreads();
  strata::Array<int, n> ranks;
  for (int i = 0; i < held; ++i) ranks[i] = ranking.count(in[begin + i]);
  ranking.find_first_ranks();
  ranking.take_ranks(ranks, held);
  for (int i = 0; i < held; ++i) out[ranks[i]] = begin + i;
}

// Both sorts run twice, to show that their storage can be used again and that sorted items stay
// put.
template <int threads, int n, class Key>
__global__ void __launch_bounds__(threads)
    radix_kernel(Numbered<Key>* tile, int count, strata::RadixOrder<Key> order) {
  using Layout = block::WarpStriped<threads, n>;
  __shared__ block::RadixSortStorage<Numbered<Key>, threads, n> storage;
  strata::Array<Numbered<Key>, n> items;
  block::load<Layout>(tile, items, count);
#pragma unroll 1
  for (int round = 0; round < 2; ++round) {
    __syncthreads();
    block::radix_sort(
        items, [&](const Numbered<Key>& item) { return order(item.key); }, storage, count);
  }
  block::store<Layout>(tile, items, count);
}

// Sorts the items by all their bits, and then finds their range.
template <int threads, int n, class Bits>
__global__ void __launch_bounds__(threads) whole_kernel(Bits* tile, strata::Extent<Bits>* range) {
  using Layout = block::WarpStriped<threads, n>;
  __shared__ block::RadixSortStorage<Bits, threads, n> storage;
  __shared__ block::ExtentStorage<Bits, threads> ranges;
  strata::Array<Bits, n> items;
  block::load<Layout>(tile, items, threads * n);
  block::radix_sort(items, [](Bits item) { return item; }, storage);
  block::store<Layout>(tile, items, threads * n);
  range[threadIdx.x] = block::extent(strata::Extent<Bits>{items[0], items[n - 1]}, ranges);
}

template <int threads, int n, class T, class Less>
__global__ void __launch_bounds__(threads) merge_kernel(T* tile, int count, Less less) {
  using Layout = block::Blocked<threads, n>;
  __shared__ block::MergeSortStorage<T, threads, n> storage;
  strata::Array<T, n> items;
  block::load<Layout>(tile, items, count);
#pragma unroll 1
  for (int round = 0; round < 2; ++round) {
    __syncthreads();
    block::merge_sort(items, less, storage, count);
  }
  block::store<Layout>(tile, items, count);
}

// An item that was never in the tile has the number 0, and is counted if it is ever compared.
struct ByKey {
  int* made_up;
  bool is_fickle = false;  // Whether it answers by a hash, which is no order at all.

  __device__ bool operator()(const Numbered<int>& a, const Numbered<int>& b) const {
    if (a.number == 0 || b.number == 0) atomicAdd(made_up, 1);
    return is_fickle ? (a.number * 2654435761U + b.number * 40503U) >> 20 & 1U : a.key < b.key;
  }
};

struct ByLastPart {
  template <class T>
  __host__ __device__ bool operator()(const T& a, const T& b) const {
    return a.parts[T::count - 1] % 4 < b.parts[T::count - 1] % 4;
  }
};

template <int threads, int n, class Key>
void check_radix_sort(const std::vector<Key>& keys, bool descending) {
  const DeviceArray<Numbered<Key>> tile(support::numbered(keys));
  harness::launch(radix_kernel<threads, n, Key>, 1, threads, tile.data(),
                  static_cast<int>(keys.size()), strata::RadixOrder<Key>(descending));
  CHECK(support::first_difference(tile.to_host(), support::stably_sorted(keys, descending)) == -1);
}

template <int threads, int n>
void check_shape() {
  constexpr int tile = threads * n;
  for (const int count : support::around({0, n, 32, 32 * n, tile / 2, tile - n, tile}, 0, tile)) {
    INFO(threads, " threads of ", n, ", count ", count);
    const auto words = support::random_items<unsigned>(count, count);
    std::vector<unsigned> bins(37);
    for (const unsigned word : words) ++bins[word % 37];
    bins[36] += count;
    const DeviceArray<unsigned> histogram(37);
    harness::launch(histogram_kernel<threads, n>, 1, threads, DeviceArray<unsigned>(words).data(),
                    count, histogram.data());
    CHECK(histogram.to_host() == bins);

    for (const unsigned mask : {0xffU, 0x81U, 0U}) {
      std::vector<unsigned char> digits(count);
      std::vector<int> counts(256);
      std::vector<int> ranks(count);
      for (int i = 0; i < count; ++i) ++counts[digits[i] = words[i] & mask];
      int rank = 0;
      for (const auto& item : support::stably_sorted(digits)) ranks[item.number - 1] = rank++;
      const DeviceArray<int> device_ranks(count);
      const DeviceArray<int> device_counts(256);
      harness::launch(rank_kernel<threads, n>, 1, threads,
                      DeviceArray<unsigned char>(digits).data(), count, device_ranks.data(),
                      device_counts.data());
      CHECK(support::first_difference(device_ranks.to_host(), ranks) == -1);
      CHECK(device_counts.to_host() == counts);
    }

    std::vector<int> keys(words.begin(), words.end());
    for (int& key : keys)
      key &= static_cast<int>(0x80000183);  // Many ties, and a digit that never varies.
    check_radix_sort<threads, n>(keys, false);

    const DeviceArray<int> made_up(1);
    for (const bool is_fickle : {false, true}) {
      const DeviceArray<Numbered<int>> items(support::numbered(keys));
      harness::launch(merge_kernel<threads, n, Numbered<int>, ByKey>, 1, threads, items.data(),
                      count, ByKey{made_up.data(), is_fickle});
      if (!is_fickle)
        CHECK(support::first_difference(items.to_host(), support::stably_sorted(keys)) == -1);
    }
    CHECK(made_up.to_host()[0] == 0);
  }
}

}  // namespace

TEST_CASE("histograms, ranks and both sorts take any block size and any part of a tile") {
  check_shape<1, 5>();
  check_shape<7, 1>();
  check_shape<32, 4>();
  check_shape<45, 3>();
  check_shape<256, 7>();
  check_shape<1024, 1>();
}

TEST_CASE_TEMPLATE("a radix sort orders every kind of number, in both directions", Key, signed char,
                   unsigned short, long long, float, double, __half, __nv_bfloat16) {
  for (const bool descending : {false, true}) {
    check_radix_sort<64, 4>(support::awkward_keys<Key>(250), descending);
  }
}

TEST_CASE_TEMPLATE("a radix sort and a range take unsigned integers of any width", Bits,
                   std::uint8_t, std::uint64_t, __uint128_t) {
  std::vector<Bits> items = support::random_items<Bits>(256);
  for (Bits& item : items) item &= ~(static_cast<Bits>(-1) >> 3);  // Only the top bits differ.
  const DeviceArray<Bits> tile(items);
  const DeviceArray<strata::Extent<Bits>> ranges(64);
  harness::launch(whole_kernel<64, 4, Bits>, 1, 64, tile.data(), ranges.data());
  std::sort(items.begin(), items.end());
  CHECK(support::first_difference(tile.to_host(), items) == -1);
  CHECK(items.front() < items.back());
  for (const auto& range : ranges.to_host())
    CHECK((range.least == items.front() && range.greatest == items.back()));
}

TEST_CASE_TEMPLATE("a merge sort takes items of any size", T, support::Bytes<3>,
                   support::Bytes<256, 4>) {
  std::vector<T> items = support::random_items<T>(100);
  const DeviceArray<T> tile(items);
  harness::launch(merge_kernel<40, 3, T, ByLastPart>, 1, 40, tile.data(), 100, ByLastPart{});
  std::stable_sort(items.begin(), items.end(), ByLastPart{});
  CHECK(support::first_difference(tile.to_host(), items) == -1);
}

TEST_CASE("ranks by column are those of a stable sort") {
  const auto check = [&]<int threads, int n>(int count, int mask) {
    INFO(threads, " threads of ", n, ", count ", count, ", mask ", mask);
    std::vector<unsigned char> digits = support::random_items<unsigned char>(count);
    for (unsigned char& digit : digits) digit |= mask;
    std::vector<int> expected(count);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [&](int place) { return digits[place]; });
    const DeviceArray<unsigned char> in(digits);
    const DeviceArray<int> out(count);
    harness::launch(column_kernel<threads, n>, 1, threads, in.data(), count, out.data());
    CHECK(support::first_difference(out.to_host(), expected) == -1);
  };
  for (const int mask : {0, 0x7e, 0xff}) {
    for (const int count : {0, 4, 116, 288 * 12}) check.operator()<288, 12>(count, mask);
    check.operator()<1024, 4>(4096, mask);
    check.operator()<256, 28>(100 * 28 + 20, mask);
  }
}
