// The C API's results. Those of floats depend on the order of the sums, and are held to the C++
// API's bits. All others have one right answer.
#include <cuda_fp16.h>

#include <future>
#include <numeric>

#include <strata/dispatch/radix_sort_table.cuh>
#include <strata/reduce.cuh>
#include <strata/scan.cuh>

#include "graph.hpp"
#include "handles.hpp"
#include "support.cuh"

using strata::Buffer;
using support::first_difference;
using support::random_items;

namespace {

constexpr int present = STRATA_GPU_PRESENT;

#ifdef STRATA_SIMULATOR
constexpr int sizes[] = {0, 1, 1000, 70001};
#else
constexpr int sizes[] = {0, 1, 1000, 70001, 1 << 20, 5'000'003};
#endif

struct OnDefaultStream {
  OnDefaultStream() { require_ok(strata_context_create(nullptr, &context)); }
  ~OnDefaultStream() { strata_context_destroy(context); }

  support::Unchecked unchecked;
  strata_context* context = nullptr;
  strata::Context cpp_context;
};

struct Map {
  bool operator==(const Map&) const = default;
  unsigned a, b, c;
};

// x -> a x + b, composed. The state is added to `c` each time, so that counts the items.
constexpr const char* compose_source = R"(
struct Map { unsigned a, b, c; };
__device__ Map compose(const unsigned short* extra, Map f, Map g) {
  return {f.a * g.a, f.b * g.a + g.b, f.c + g.c + *extra};
})";

template <class Key, class Less>
std::vector<std::int64_t> stable_order(const std::vector<Key>& keys, Less less) {
  std::vector<std::int64_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](auto i, auto j) { return less(keys[i], keys[j]); });
  return order;
}

template <class T>
std::vector<T> in_order(const std::vector<T>& items, const std::vector<std::int64_t>& order) {
  std::vector<T> result(items.size());
  std::ranges::transform(order, result.begin(), [&](std::int64_t i) { return items[i]; });
  return result;
}

}  // namespace

TEST_CASE_FIXTURE(OnDefaultStream, "sums of floats have the bits that C++ gives") {
  const Algorithm reduce =
      built(strata_build_reduce, number(STRATA_FLOAT32), built_in(STRATA_PLUS), present);
  const Algorithm scan =
      built(strata_build_inclusive_scan, number(STRATA_FLOAT32), built_in(STRATA_PLUS), present);
  for (const int n : sizes) {
    CAPTURE(n);
    const Buffer<float> items(random_items<float>(n + 1));
    const float* const in = items.data() + n % 2;
    Buffer<float> ours(n + 1), theirs(n + 1);
    require_ok(strata_reduce(reduce.get(), context, in, n, ours.data() + n, nullptr, nullptr));
    require_ok(strata_inclusive_scan(scan.get(), context, in, n, ours.data(), nullptr));
    strata::reduce(cpp_context, in, n, theirs.data() + n);
    strata::inclusive_scan(cpp_context, in, n, theirs.data());
    CHECK(first_difference(ours.to_host(), theirs.to_host()) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "halves are summed as floats, from an initial value") {
  const Algorithm reduce =
      built(strata_build_reduce, number(STRATA_FLOAT16), built_in(STRATA_PLUS), present);
  const Buffer<__half> ones(std::vector<__half>(30000, __half(1.0F)));
  Buffer<__half> sum(1);
  const __half init(2000.0F);
  require_ok(strata_reduce(reduce.get(), context, ones.data(), 30000, sum.data(), &init, nullptr));
  CHECK(static_cast<float>(sum.to_host()[0]) == 32000);
}

TEST_CASE_FIXTURE(OnDefaultStream, "an operator with a state, on a struct, is applied in order") {
  const strata_op compose = from_source("compose", compose_source, 2, 2);
  const Algorithm reduce = built(strata_build_reduce, opaque(12, 4, "Map"), compose, present);
  const Algorithm scan = built(strata_build_exclusive_scan, opaque(12, 4, "Map"), compose, present);
  const unsigned short extra = 7;
  for (const int n : sizes) {
    CAPTURE(n);
    std::vector<Map> maps = random_items<Map>(n + 1);
    for (Map& map : maps) map.a |= 1;
    const Map init{3, 4, 5};
    Buffer<Map> items(maps);
    require_ok(
        strata_reduce(reduce.get(), context, items.data(), n, items.data() + n, &init, &extra));
    require_ok(
        strata_exclusive_scan(scan.get(), context, items.data(), n, items.data(), &init, &extra));
    std::vector<Map> expected(n + 1);
    std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), init, [](Map f, Map g) {
      return Map{f.a * g.a, f.b * g.a + g.b, f.c + g.c + extra};
    });
    CHECK(first_difference(items.to_host(), expected) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "wide structs, which are staged, are reduced in order") {
  using Wide = support::Bytes<36, 4>;
  const strata_op step = from_source("step", R"(
struct Wide { unsigned parts[9]; };
__device__ Wide step(Wide left, Wide right) {
  left.parts[0] += right.parts[0];
  left.parts[8] = right.parts[8];
  return left;
})");
  const Algorithm reduce = built(strata_build_reduce, opaque(36, 4, "Wide"), step, present);
  for (const int n : sizes) {
    CAPTURE(n);
    const std::vector<Wide> items = random_items<Wide>(n + 1);
    const Buffer<Wide> in(items);
    Buffer<Wide> out(1);
    require_ok(
        strata_reduce(reduce.get(), context, in.data() + 1, n, out.data(), items.data(), nullptr));
    Wide expected = items[0];
    for (int i = 1; i <= n; ++i) expected.parts[0] += items[i].parts[0];
    expected.parts[8] = items[n].parts[8];
    CHECK(out.to_host()[0] == expected);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "a radix sort of pairs is stable, either way up") {
  const Algorithm sort =
      built(strata_build_radix_sort, number(STRATA_FLOAT32), opaque(12, 4), present);
  for (const int n : sizes) {
    CAPTURE(n);
    const bool descending = n % 2 == 1;
    std::vector<float> keys = random_items<float>(n);
    std::copy_n(keys.begin(), n / 2, keys.rbegin());
    const std::vector<Map> values = random_items<Map>(n);
    const Buffer<float> in(keys);
    const Buffer<Map> in_values(values);
    Buffer<float> out(n);
    Buffer<Map> out_values(n);
    require_ok(strata_radix_sort(sort.get(), context, in.data(), in_values.data(), n, out.data(),
                                 out_values.data(), descending));
    const auto order =
        stable_order(keys, [&](float a, float b) { return descending ? b < a : a < b; });
    CHECK(first_difference(out.to_host(), in_order(keys, order)) == -1);
    CHECK(first_difference(out_values.to_host(), in_order(values, order)) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "a radix sort of keys alone runs in place") {
  const Algorithm sort =
      built(strata_build_radix_sort, number(STRATA_INT16), number(STRATA_NO_TYPE), present);
  for (const int n : sizes) {
    CAPTURE(n);
    std::vector<short> keys = random_items<short>(n);
    Buffer<short> items(keys);
    require_ok(
        strata_radix_sort(sort.get(), context, items.data(), nullptr, n, items.data(), nullptr, 0));
    std::ranges::sort(keys);
    CHECK(first_difference(items.to_host(), keys) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "a radix sort of bytes runs at any address") {
  const Algorithm sort =
      built(strata_build_radix_sort, number(STRATA_INT8), number(STRATA_NO_TYPE), present);
  for (const int n : sizes) {
    CAPTURE(n);
    std::vector<signed char> keys = random_items<signed char>(n + 4);
    Buffer<signed char> items(keys);
    signed char* const first = items.data() + 3;
    require_ok(strata_radix_sort(sort.get(), context, first, nullptr, n, first, nullptr, 1));
    std::sort(keys.begin() + 3, keys.end() - 1, std::greater{});
    CHECK(first_difference(items.to_host(), keys) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "a merge sort follows a comparator with a state") {
  const strata_op less = from_source(
      "less",
      "__device__ bool less(const unsigned* m, unsigned a, unsigned b) { return a % *m < b % *m; }",
      4, 4);
  const Algorithm sort =
      built(strata_build_merge_sort, number(STRATA_UINT32), number(STRATA_UINT8), less, present);
  const unsigned modulus = 1009;
  for (const int n : sizes) {
    CAPTURE(n);
    const auto keys = random_items<unsigned>(n);
    const auto values = random_items<std::uint8_t>(n, 2);
    Buffer<unsigned> items(keys);
    Buffer<std::uint8_t> cargo(values);
    require_ok(strata_merge_sort(sort.get(), context, items.data(), cargo.data(), n, items.data(),
                                 cargo.data(), &modulus));
    const auto order =
        stable_order(keys, [](unsigned a, unsigned b) { return a % modulus < b % modulus; });
    CHECK(first_difference(items.to_host(), in_order(keys, order)) == -1);
    CHECK(first_difference(cargo.to_host(), in_order(values, order)) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream, "the bounds are those of the standard library") {
  const Algorithm lower = built(strata_build_lower_bound, number(STRATA_INT16),
                                number(STRATA_INT32), built_in(STRATA_LESS), present);
  const Algorithm upper = built(strata_build_upper_bound, number(STRATA_INT16),
                                number(STRATA_INT32), built_in(STRATA_LESS), present);
  for (const int n : sizes) {
    std::vector<short> keys = random_items<short>(n);
    std::ranges::sort(keys);
    const Buffer<short> sorted(keys);
    for (const int m : sizes) {
      CAPTURE(n);
      CAPTURE(m);
      std::vector<short> needles = random_items<short>(m, 2);
      Buffer<int> out(m);
      std::vector<int> expected(m);
      require_ok(strata_lower_bound(lower.get(), context, sorted.data(), n,
                                    Buffer<short>(needles).data(), m, out.data(), nullptr));
      std::ranges::transform(needles, expected.begin(), [&](short x) {
        return static_cast<int>(std::ranges::lower_bound(keys, x) - keys.begin());
      });
      CHECK(first_difference(out.to_host(), expected) == -1);

      std::ranges::sort(needles);
      require_ok(strata_upper_bound(upper.get(), context, sorted.data(), n,
                                    Buffer<short>(needles).data(), m, out.data(), nullptr));
      std::ranges::transform(needles, expected.begin(), [&](short x) {
        return static_cast<int>(std::ranges::upper_bound(keys, x) - keys.begin());
      });
      CHECK(first_difference(out.to_host(), expected) == -1);
    }
  }
}

TEST_CASE_FIXTURE(OnDefaultStream,
                  "one for_each serves a graph, several threads, and no bad call") {
  const strata_op add =
      from_source("add", "__device__ void add(const int* step, int& x) { x += *step; }", 4, 4);
  const Algorithm each = built(strata_build_for_each, number(STRATA_INT32), add, present);
  constexpr int n = 5001;

  // The capture is the first run, and the state is copied at once.
  Buffer<int> items(n);
  cudaStream_t stream = nullptr;
  harness::check(cudaStreamCreate(&stream));
  strata_context* captured = nullptr;
  require_ok(strata_context_create(stream, &captured));
  int step = 3;
  {
    const support::Graph graph(
        stream, [&] { require_ok(strata_for_each(each.get(), captured, items.data(), n, &step)); });
    step = 100;
    graph.replay();
    graph.replay();
  }
  strata_context_destroy(captured);
  harness::check(cudaStreamDestroy(stream));
  CHECK(first_difference(items.to_host(), std::vector<int>(n, 6)) == -1);

  const auto add_alone = [&](int own_step) {
    strata_context* own = nullptr;
    require_ok(strata_context_create(nullptr, &own));
    Buffer<int> own_items(n);
    require_ok(strata_for_each(each.get(), own, own_items.data(), n, &own_step));
    strata_context_destroy(own);
    return first_difference(own_items.to_host(), std::vector<int>(n, own_step));
  };
  auto other = std::async(std::launch::async, add_alone, 1);
  CHECK(add_alone(2) == -1);
  CHECK(other.get() == -1);

  const auto refused = [](strata_status status, const char* phrase) {
    check_fails(status, STRATA_BAD_ARGUMENT, phrase);
  };
  refused(strata_for_each(each.get(), nullptr, items.data(), n, &step),
          "the context is a null pointer");
  refused(strata_for_each(each.get(), context, items.data(), -1, &step), "-1");
  refused(strata_for_each(each.get(), context, nullptr, n, &step), "null");
  refused(strata_for_each(each.get(), context, items.data(), n, nullptr),
          "the state is a null pointer");
  refused(strata_inclusive_scan(each.get(), context, items.data(), n, items.data(), nullptr),
          "built for strata_for_each");
  CHECK(first_difference(items.to_host(), std::vector<int>(n, 6)) == -1);
}

#ifndef STRATA_SIMULATOR
TEST_CASE_FIXTURE(OnDefaultStream, "a radix sort of pairs is right under both of its policies") {
  const strata_type word = number(STRATA_UINT32);
  const Algorithm sort = built(strata_build_radix_sort, word, word, present);
  const int limit = strata::dispatch::max_small_items_per_sm * strata::current_gpu().sm_count;
  for (const int n : {limit, limit + 1}) {
    CAPTURE(n);
    std::vector<unsigned> rising(n);
    std::iota(rising.begin(), rising.end(), 0U);
    const std::vector<unsigned> falling(rising.rbegin(), rising.rend());
    Buffer<unsigned> keys(falling), values(rising);
    require_ok(strata_radix_sort(sort.get(), context, keys.data(), values.data(), n, keys.data(),
                                 values.data(), 0));
    CHECK(first_difference(keys.to_host(), rising) == -1);
    CHECK(first_difference(values.to_host(), falling) == -1);
  }
}

TEST_CASE_FIXTURE(OnDefaultStream,
                  "the kernels for more than 2^32 items are compiled when they are needed") {
  constexpr std::int64_t n = (std::int64_t{1} << 32) + 5;
  const strata_type byte = number(STRATA_UINT8);
  const Algorithm sum = built(strata_build_reduce, byte, built_in(STRATA_PLUS), present);
  const Algorithm scan = built(strata_build_inclusive_scan, byte, built_in(STRATA_PLUS), present);
  const Algorithm sort = built(strata_build_radix_sort, byte, number(STRATA_NO_TYPE), present);
  const Algorithm search =
      built(strata_build_lower_bound, byte, number(STRATA_INT64), built_in(STRATA_LESS), present);

  // Zeros, but for a 1 and a 2 past 2^32. After the scan, the last three are 1, 3 and 3.
  Buffer<std::uint8_t> items(n), total(1);
  harness::check(cudaMemset(items.data() + n - 3, 1, 1));
  harness::check(cudaMemset(items.data() + n - 2, 2, 1));
  require_ok(strata_inclusive_scan(scan.get(), context, items.data(), n, items.data(), nullptr));
  require_ok(strata_reduce(sum.get(), context, items.data(), n, total.data(), nullptr, nullptr));
  CHECK(total.to_host()[0] == 7);

  harness::check(cudaMemset(items.data(), 9, 1));
  require_ok(
      strata_radix_sort(sort.get(), context, items.data(), nullptr, n, items.data(), nullptr, 0));
  const Buffer<std::uint8_t> needles{1, 3, 9};
  Buffer<std::int64_t> places(3);
  require_ok(strata_lower_bound(search.get(), context, items.data(), n, needles.data(), 3,
                                places.data(), nullptr));
  CHECK(places.to_host() == std::vector<std::int64_t>{n - 4, n - 3, n - 1});
}
#endif
