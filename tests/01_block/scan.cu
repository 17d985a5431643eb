#include <numeric>
#include <utility>

#include <strata/block/exchange.cuh>
#include <strata/block/load.cuh>
#include <strata/block/scan.cuh>
#include <strata/block/segmented_scan.cuh>
#include <strata/block/store.cuh>
#include <strata/block/sum.cuh>
#include <strata/block/warp_search.cuh>

#include "support.cuh"

namespace block = strata::block;
namespace warp = strata::warp;
using harness::DeviceArray;
using strata::Partial;
using support::Join;
using support::Span;

namespace {

using Scanned = strata::Scanned<Span>;

__device__ Span unit_span(int i) { return {i, i + 1}; }

// Scans `count` values with nothing before them, and then two more rounds with a running prefix.
__global__ void warp_scan_kernel(int count, Scanned* out) {
  const int lanes = static_cast<int>(blockDim.x);
  const int lane = warp::lane();
  out[lane] = warp::scan(unit_span(lane), Join{}, count, lanes);
  Partial<Span> running;
  for (int round = 0; round < 2; ++round) {
    out[(1 + round) * lanes + lane] =
        warp::scan(unit_span(round * count + lane), Join{}, running, count, lanes);
  }
}

template <int threads>
__global__ void __launch_bounds__(threads) block_scan_kernel(int count, Scanned* out) {
  __shared__ block::ScanStorage<Span, threads> storage;
  const int thread = static_cast<int>(threadIdx.x);
  out[thread] = block::scan(unit_span(thread), Join{}, storage, count);
  Partial<Span> running;
  for (int round = 0; round < 2; ++round) {
    __syncthreads();
    out[(1 + round) * threads + thread] =
        block::scan(unit_span(round * count + thread), Join{}, storage, running, count);
  }
}

template <int threads>
__global__ void __launch_bounds__(threads) sums_kernel(const unsigned* in, unsigned* out) {
  __shared__ block::SumStorage<threads> storage;
  out[threadIdx.x] = block::sum_before(in[threadIdx.x], storage);
  __syncthreads();
  const unsigned total = block::sum(in[threadIdx.x], storage);
  if (threadIdx.x == 0) out[threads] = total;
}

template <int threads>
void check_sums() {
  const std::vector<unsigned> values = support::random_items<unsigned>(threads);
  std::vector<unsigned> expected(threads + 1, std::accumulate(values.begin(), values.end(), 0U));
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
  const DeviceArray<unsigned> out(threads + 1);
  harness::launch(sums_kernel<threads>, 1, threads, DeviceArray<unsigned>(values).data(),
                  out.data());
  CHECK(support::first_difference(out.to_host(), expected) == -1);
}

bool is_span_to(const Partial<Span>& partial, int end) {
  return partial.exists == (end > 0) && (end == 0 || partial.value == Span{0, end});
}

template <class Kernel>
void check_scans(Kernel kernel, int threads, int count) {
  INFO(threads, " threads, count ", count);
  const DeviceArray<Scanned> out(3 * threads);
  harness::launch(kernel, 1, threads, count, out.data());
  const std::vector<Scanned> results = out.to_host();

  int wrong = 0;
  for (int i = 0; i < 3 * threads; ++i) {
    const int thread = i % threads;
    const int before = i < 2 * threads ? 0 : count;
    wrong += !is_span_to(results[i].total, before + count);
    if (thread >= count) continue;
    wrong += !is_span_to(results[i].exclusive, before + thread);
    wrong += results[i].inclusive != Span{0, before + thread + 1};
  }
  CHECK(wrong == 0);
}

// Striped to blocked, written out; and back again, written out.
template <class T, int threads, int n>
__global__ void exchange_kernel(const T* in, int count, T* out) {
  using Striped = block::Striped<threads, n>;
  using Blocked = block::Blocked<threads, n>;
  __shared__ block::ExchangeStorage<T, threads, n> storage;
  strata::Array<T, n> items;
  block::load<Striped>(in, items, count);
  block::exchange<Striped, Blocked>(items, storage, count);
  block::store<Blocked>(out, items, count);
  __syncthreads();
  block::exchange<Blocked, Striped>(items, storage, count);
  block::store<Striped>(out + count, items, count);
}

template <class T, int threads, int n>
void check_exchange() {
  for (const int count : support::around({1, threads, threads * n}, 1, threads * n)) {
    INFO(threads, " x ", n, ", count ", count);
    const std::vector<T> items = support::random_items<T>(count);
    const DeviceArray<T> in(items);
    const DeviceArray<T> out(2 * count);
    harness::launch(exchange_kernel<T, threads, n>, 1, threads, in.data(), count, out.data());
    std::vector<T> twice = items;
    twice.insert(twice.end(), items.begin(), items.end());
    CHECK(support::first_difference(out.to_host(), twice) == -1);
  }
}

constexpr int segment_threads = 40;
constexpr int segment_items = 3;

__global__ void segments_kernel(Span* items, const unsigned char* is_end, int count) {
  __shared__ block::ScanStorage<strata::Carry<Span>, segment_threads> storage;
  strata::Carry<Span> carry;
  for (int begin = 0; begin < count; begin += segment_threads * segment_items) {
    const int first = begin + static_cast<int>(threadIdx.x) * segment_items;
    unsigned ends = 0;
    for (int i = 0; i < segment_items && first + i < count; ++i) ends |= is_end[first + i] << i;
    block::total_segments<segment_items>(items + begin,
                                         min(count - begin, segment_threads * segment_items), ends,
                                         Join{}, carry, storage);
    __syncthreads();
  }
}

template <class Index>
__global__ void search_kernel(Index first, Index last, Index answer, bool is_sorted, Index* out) {
  const Index found = warp::partition_point(first, last, [=](Index i) {
    if (i < first || i >= last) out[32] = 1;
    return is_sorted ? i < answer : (i * 2654435761U + answer) % 7 < 3;
  });
  out[warp::lane()] = found;
}

}  // namespace

TEST_CASE("a warp scan is right for every count, in whole and short warps") {
  for (const int lanes : {1, 2, 17, 32}) {
    for (int count = 0; count <= lanes; ++count) check_scans(warp_scan_kernel, lanes, count);
  }
}

TEST_CASE("a block scan is right for any block size and count") {
  support::under_every_schedule([] {
    [&]<int... threads>(std::integer_sequence<int, threads...>) {
      const auto check_block = [](auto kernel, int size) {
        for (const int count : support::around({0, 32, size / 2, size}, 0, size)) {
          check_scans(kernel, size, count);
        }
      };
      (check_block(block_scan_kernel<threads>, threads), ...);
    }(std::integer_sequence<int, 1, 31, 32, 33, 96, 250, 993, 1024>{});
  });
}

TEST_CASE("an exchange deals a tile from striped to blocked and back") {
  check_exchange<int, 1, 5>();
  check_exchange<int, 96, 8>();
  check_exchange<std::uint8_t, 33, 16>();
  check_exchange<double, 1024, 2>();
  check_exchange<support::Bytes<3>, 50, 4>();
  check_exchange<support::Bytes<200, 4>, 7, 2>();
}

TEST_CASE("threads that each hold eight ints fall on 32 different banks of an exchange") {
  using Storage = block::ExchangeStorage<int, 32, 8>;
  std::set<int> banks;
  for (int i = 0; i < 256; i += 8)
    banks.insert((i + i / Storage::row_items * Storage::gap_items) % 32);
  CHECK(banks.size() == 32);
}

TEST_CASE("each segment's total is left in its last item, across threads and tiles") {
  std::mt19937 random(1);
  for (const unsigned average : {1, 2, 10, 300}) {
    constexpr int count = 1001;
    std::vector<unsigned char> is_end(count);
    for (unsigned char& end : is_end) end = random() % average == 0;
    const DeviceArray<Span> items(support::unit_spans(count));
    harness::launch(segments_kernel, 1, segment_threads, items.data(),
                    DeviceArray<unsigned char>(is_end).data(), count);

    const std::vector<Span> totals = items.to_host();
    for (int i = 0, begin = 0; i < count; ++i) {
      if (is_end[i] != 0) CHECK(totals[i] == Span{std::exchange(begin, i + 1), i + 1});
    }
  }
}

TEST_CASE_TEMPLATE("a warp's search finds the partition point, and stays in range without one",
                   Index, std::uint32_t, std::uint64_t) {
  constexpr Index most = std::numeric_limits<Index>::max();
  std::mt19937_64 random(1);
  for (const Index length :
       std::initializer_list<Index>{0, 1, 31, 32, 33, 1024, 1025, 99'999, most}) {
    for (const Index first : {Index{0}, most - length}) {
      for (const Index ahead : {Index{0}, length, length / 2, Index(random() % (length | 1))}) {
        INFO(first, " + ", length, ", answer + ", ahead);
        const DeviceArray<Index> out(33);
        harness::launch(search_kernel<Index>, 1, 32, first, first + length, first + ahead, true,
                        out.data());
        std::vector<Index> expected(32, first + ahead);
        expected.push_back(0);
        CHECK(out.to_host() == expected);

        harness::launch(search_kernel<Index>, 1, 32, first, first + length, ahead, false,
                        out.data());
        CHECK(out.to_host()[0] - first <= length);
        CHECK(out.to_host()[32] == 0);
      }
    }
  }
}

TEST_CASE("a block's sum is right, and so is that before each thread's value") {
  check_sums<32>();
  check_sums<96>();
  check_sums<1024>();
}
