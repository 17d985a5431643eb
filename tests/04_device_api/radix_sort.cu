#include <cuda_fp16.h>

#include <array>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "graph.hpp"
#include "sorting.cuh"

using strata::Buffer;
using support::check_throws;
using support::first_difference;
using support::zipped;

namespace {

// The most 4-byte keys that take one launch.
int small_limit(const strata::Gpu& gpu = strata::current_gpu()) {
  return static_cast<int>(strata::dispatch::largest_small_sort(gpu, {4, 0}));
}

// A size that takes passes, on the GPU present.
int large() { return small_limit() + 3105; }

constexpr strata::RadixSortPolicy short_tiles{
    .threads_per_block = 288, .items_per_thread = 4, .prefetch_kib = 64, .finish = {256, 5}};

// An argsort, and a sort of the keys alone, which must give the same bits.
template <class Key>
void check_sorts(auto&& context, const std::vector<Key>& host,
                 strata::Direction direction = strata::ascending) {
  INFO(host.size(), " keys");
  const auto expected = support::stably_sorted(host, direction == strata::descending);
  const Buffer<Key> keys(host);
  Buffer<Key> sorted(host.size());
  Buffer<unsigned> numbers(host.size());
  strata::radix_sort_pairs(context, keys.data(), strata::counting(1U), keys.size(), sorted.data(),
                           numbers.data(), direction);
  CHECK(first_difference(zipped(sorted, numbers), expected) == -1);

  Buffer<Key> in_place(host);
  strata::radix_sort(context, in_place.data(), in_place.size(), in_place.data(), direction);
  CHECK(first_difference(zipped(in_place, numbers), expected) == -1);
}

std::vector<unsigned> masked_keys(size_t n, unsigned mask, unsigned seed = 1) {
  std::vector<unsigned> keys = support::random_items<unsigned>(n, seed);
  for (unsigned& key : keys) key = (key & mask) | (0x12345678 & ~mask);
  return keys;
}

struct Negate {
  __host__ __device__ unsigned operator()(unsigned key) const { return ~key; }
};

}  // namespace

TEST_CASE("a radix sort is stable at sizes round every boundary") {
  strata::Context context;
  for (const int n :
       support::around({0, 32, 128, small_limit(), 18 * 1024, 3 * 14336, 60'000}, 0, 60'000)) {
    check_sorts(context, masked_keys(n, 0x81008107, n));
  }
}

TEST_CASE("it ends, and is right, under every schedule") {
  strata::Context context;
  support::under_every_schedule([&] {
    check_sorts(context.with<short_tiles>(), masked_keys(40'001, 0xff00ff));
    check_sorts(context, masked_keys(333, 0xff00ff));
  });
}

TEST_CASE_TEMPLATE("it orders every kind of number, in both directions", Key, signed char, __half,
                   float, long long) {
  strata::Context context;
  for (const auto direction : {strata::ascending, strata::descending}) {
    for (const int n : {500, large()})
      check_sorts(context, support::awkward_keys<Key>(n), direction);
  }
}

TEST_CASE("bytes alone are right at any address, whichever values occur") {
  strata::Context context;
  for (const int n : support::around({2 * 4096, 100'000}, 0, 100'000)) {
    for (const int mask : {0xff, 0x81, 0x10, 0}) {
      const int skipped = (n + mask) % 19;
      INFO(n, " keys after ", skipped, ", mask ", mask);
      std::vector<signed char> host = support::random_items<signed char>(skipped + n + 1, n);
      for (signed char& key : host) key = static_cast<signed char>(key | ~mask);
      host[skipped + n / 2] = 5;
      Buffer<signed char> keys(host);
      strata::radix_sort(context, keys.data() + skipped, n, keys.data() + skipped);
      std::sort(host.begin() + skipped, host.end() - 1);
      CHECK(first_difference(keys.to_host(), host) == -1);
    }
  }
}

TEST_CASE("every route is right, however the keys are spread") {
  strata::Context context;
  for (const auto& [name, keys] : support::spreads(40'000)) {
    INFO(name);
    check_sorts(context.with<short_tiles>(), keys);
  }
}

TEST_CASE("strays that the sample missed are mended, wherever their bucket begins") {
  constexpr int n = 30'000;
  strata::Context context;
  const strata::dispatch::SortProblem problem{
      "", {4, 0}, n, false, strata::dispatch::Offsets::dynamic, 75};
  const int distance = plan_radix_sort(context.gpu(), short_tiles, problem).finish.distance;
  std::set<int> sampled{n / 2};
  for (int i = 0; i < strata::agent::sample_size; ++i)
    sampled.insert(
        static_cast<int>(static_cast<long double>(strata::agent::scrambled(i)) * n * 0x1p-64L));

  // The strays are all low or all high, and the others end on a post, or beside it.
  const int at_post = (n / 2 / distance + 1) * distance;
  for (const int low : support::around({at_post}, 0, n)) {
    for (const bool are_high : {false, true}) {
      INFO(low, " low keys; the strays are the ", doctest::String(are_high ? "others" : "same"));
      std::vector<unsigned> keys = support::random_items<unsigned>(n);
      int strays = are_high ? n - low : low;
      for (int i = 0; i < n; ++i) {
        const bool is_stray = !sampled.contains(i) && strays-- > 0;
        keys[i] =
            is_stray ? keys[i] % 1'000'000 + (are_high ? 1U << 30 : 0) : keys[i] % 100 + (1U << 25);
      }
      check_sorts(context.with<short_tiles>(), keys);
    }
  }
}

TEST_CASE("a GPU with no room for the finish sorts by passes, whatever route the last sort took") {
  strata::Context context;
  const std::vector<unsigned> host = support::random_items<unsigned>(large());
  check_sorts(context.with<short_tiles>(), host);

  constexpr strata::RadixSortPolicy vast_finish{288, 4, 2, 64, {1024, 24}};
  Buffer<unsigned> keys(host);
  const auto sort = [&](strata::Context& where) {
    strata::radix_sort(where.with<vast_finish>(), keys.data(), keys.size(), keys.data());
  };
  CHECK(strata::explain(sort).launches.size() == 3);
  sort(context);
  std::vector<unsigned> expected = host;
  std::ranges::sort(expected);
  CHECK(first_difference(keys.to_host(), expected) == -1);
}

TEST_CASE("buckets of two digits are right") {
  strata::Context context;
  check_sorts(context.with<short_tiles>(), support::random_items<unsigned>(330'001),
              strata::descending);
}

TEST_CASE("floats are right in buckets, with keys far outside them") {
  strata::Context context;
  for (const float scale : {1.F, 1e-42F, 3e38F}) {
    INFO("scale ", scale);
    std::vector<float> keys = support::random_items<float>(large());
    for (float& key : keys) key *= scale;
    const std::vector<float> awkward = support::awkward_keys<float>(12);
    for (size_t i = 0; i < 12; ++i) keys[i * (keys.size() / 12)] = awkward[i];
    for (size_t i = 0; i < 40; ++i)
      keys[i * (keys.size() / 40) + 1] = std::array{0.F, -0.F, NAN, -INFINITY}[i % 4];
    check_sorts(context, keys, scale == 1 ? strata::descending : strata::ascending);
  }
}

TEST_CASE("whichever digits differ, the result ends in the output") {
  strata::Context context;
  for (const unsigned mask : {0U, 0xffU, 0xff000000U, 0x00ff0100U, 0xff0101U, 0xffffffffU}) {
    INFO("mask ", mask);
    check_sorts(context, masked_keys(large(), mask));
  }
  std::vector<unsigned> one_outlier = masked_keys(large(), 0xf);
  one_outlier.back() = 0;
  check_sorts(context, one_outlier);
}

TEST_CASE_TEMPLATE("keys of few values are right, though most of their digits are skipped", Key,
                   unsigned, double) {
  strata::Context context;
  for (const size_t count : {2, 16, 150}) {
    INFO(count, " values");
    const std::vector<Key> values = support::awkward_keys<Key>(count);
    std::vector<Key> keys;
    for (const unsigned draw : support::random_items<unsigned>(large()))
      keys.push_back(values[draw % count]);
    check_sorts(context, keys, count == 16 ? strata::descending : strata::ascending);

    // So many rare ones that they do not all fit, though the sample shows few.
    if (count != 16) continue;
    const std::vector<Key> rare = support::random_items<Key>(large() / 12);
    for (size_t i = 0; i < rare.size(); ++i) keys[12 * i] = rare[i];
    check_sorts(context, keys);
  }
}

TEST_CASE("a pass is skipped for each digit that is the same in all keys") {
  const auto passes = [](unsigned long long differing, bool in_place) {
    std::vector<int> shifts;
    for (int pass = 0;; ++pass) {
      const auto sweep = strata::agent::sweep_of<4>(pass, differing, in_place);
      shifts.push_back(sweep.shift);
      if (sweep.is_last) break;
    }
    return shifts;
  };
  CHECK(passes(0x80000100, false) == std::vector{8, 24});
  CHECK(passes(0x00010000, false) == std::vector{16});
  CHECK(passes(0x00010000, true) == std::vector{16, 16});
  CHECK(passes(0, false) == std::vector{0});
}

TEST_CASE_TEMPLATE("values of any size follow their keys, in place too", Value, support::Bytes<3>,
                   support::Bytes<16, 16>, support::Bytes<200, 4>) {
  strata::Context context;
  for (const size_t n : {700, large(), large() + 1}) {
    const std::vector<unsigned> host_keys = support::spreads(n)[n % 2].keys;
    const std::vector<Value> host_values = support::random_items<Value>(n);
    std::vector<Value> expected;
    for (const auto& item : support::stably_sorted(host_keys))
      expected.push_back(host_values[item.number - 1]);

    const Buffer<unsigned> keys(host_keys);
    Buffer<unsigned> sorted(n);
    Buffer<Value> values(host_values);
    CHECK(first_difference(strata::radix_sort_pairs(keys, values).values.to_host(), expected) ==
          -1);
    strata::radix_sort_pairs(context, keys.data(), values.data(), n, sorted.data(), values.data());
    CHECK(first_difference(values.to_host(), expected) == -1);
  }
}

TEST_CASE("keys may be unaligned, or computed from the output's own memory") {
  strata::Context context;
  for (const unsigned mask : {0U, ~0U}) {
    std::vector<unsigned> host = masked_keys(20'001, mask);
    Buffer<unsigned> keys(host);
    Buffer<unsigned> out(host.size());
    strata::radix_sort(context, keys.data() + 1, 19'990, out.data() + 3);
    std::vector<unsigned> expected(host.size());
    std::partial_sort_copy(&host[1], &host[19'991], &expected[3], &expected[19'993]);
    CHECK(first_difference(out.to_host(), expected) == -1);

    strata::radix_sort(context, strata::transformed(keys.data(), Negate{}), keys.size(),
                       keys.data());
    std::ranges::transform(host, host.begin(), Negate{});
    std::ranges::sort(host);
    CHECK(first_difference(keys.to_host(), host) == -1);
  }
}

TEST_CASE("a graph replays on keys that need other passes") {
  constexpr int n = 20'000;
  strata::Context context;
  Buffer<unsigned> keys(n);
  Buffer<unsigned> out(n);
  const auto sort = [&](strata::Context& where) {
    strata::radix_sort(where, keys.data(), n, out.data());
  };
  context.reserve(strata::explain(sort).scratch_bytes);
  const support::Graph graph(context.stream(), [&] { sort(context); });
  for (const unsigned mask : {0xffffffffU, 0xff00U, 0U, 0xffffffU}) {
    std::vector<unsigned> host = masked_keys(n, mask);
    harness::check(
        cudaMemcpy(keys.data(), host.data(), n * sizeof(unsigned), cudaMemcpyHostToDevice));
    graph.replay();
    std::ranges::sort(host);
    CHECK(first_difference(out.to_host(), host) == -1);
  }
}

TEST_CASE("pairs take longer tiles once every SM has many") {
  const auto threads_of_pass = [](size_t n) {
    const strata::Plan plan = strata::explain(strata::gpus::h100, [&](strata::Context& context) {
      unsigned* const none = nullptr;
      strata::radix_sort_pairs(context, none, strata::counting(1U), n, none, none);
    });
    return plan.launches[2].block;
  };
  constexpr size_t limit = size_t{strata::dispatch::max_small_items_per_sm} * 132;
  CHECK(threads_of_pass(limit / 2) == threads_of_pass(limit));
  strata::dispatch::with_architecture(strata::gpus::h100, [&]<int compiled> {
    CHECK((threads_of_pass(limit) < threads_of_pass(limit + 1)) == (compiled >= 90));
  });
}

TEST_CASE("a small sort is one launch, and a large one's scratch is a copy and a tenth") {
  const auto plan_for = [](const strata::Gpu& gpu, size_t n) {
    return strata::explain(gpu, [&](strata::Context& context) {
      unsigned* const none = nullptr;
      strata::radix_sort(context, none, n, none);
    });
  };
  CHECK(plan_for(strata::gpus::h100, 0).launches.empty());
  CHECK(plan_for(strata::gpus::h100, small_limit(strata::gpus::h100)).launches.size() == 1);
  const auto apart = [](strata::Context& context) {
    unsigned* const none = nullptr;
    strata::radix_sort(context, strata::counting(0U), small_limit(strata::gpus::h100), none);
  };
  CHECK(strata::explain(strata::gpus::h100, apart).scratch_bytes == 0);
  CHECK(plan_for(strata::gpus::h100, small_limit(strata::gpus::h100) + 1).launches.size() == 6);
  for (const strata::Gpu& gpu : {strata::gpus::h100, strata::gpus::t4}) {
    const strata::Plan plan = plan_for(gpu, size_t{1} << 26);
    CHECK(plan.scratch_bytes < 1.1 * 4 * (1 << 26));
    for (const auto& launch : plan.launches)
      CHECK(launch.shared_bytes <= (gpu.architecture == 75 ? 64 << 10 : 227 << 10));

    const auto sort_wide_values = [](strata::Context& context) {
      support::Bytes<16, 16>* const none = nullptr;
      strata::radix_sort_pairs(context, static_cast<unsigned*>(nullptr), none, 1 << 26,
                               static_cast<unsigned*>(nullptr), none);
    };
    CHECK(strata::explain(gpu, sort_wide_values).scratch_bytes < 1.1 * 20 * (1 << 26));
  }
}

TEST_CASE("a sort refuses arrays that overlap, and too few values") {
  strata::Context context;
  Buffer<unsigned> items(100);
  unsigned* const first = items.data();
  check_throws([&] { strata::radix_sort(context, first, 50, first + 1); },
               {"radix_sort", "out overlaps keys"});
  check_throws([&] { strata::radix_sort(context, first, -1, first); }, {"negative"});
  check_throws(
      [&] {
        strata::radix_sort_pairs(context, first, strata::counting(0U), 50, first, first + 49);
      },
      {"out_values overlaps out_keys"});
  check_throws([&] { strata::radix_sort_pairs(items, Buffer<support::Bytes<3>>(99)); },
               {"100 keys and 99 values"});
  CHECK(strata::radix_sort(Buffer<unsigned>{1, 3, 2}, strata::descending).to_host() ==
        std::vector<unsigned>{3, 2, 1});
}
