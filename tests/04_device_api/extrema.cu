#include <cuda_fp16.h>

#include <cmath>

#include <strata/reduce.cuh>

#include "errors.hpp"
#include "support.cuh"

using strata::Buffer;

namespace {

// Ordered by its key alone, so that equal items can be told apart.
struct Keyed {
  __host__ __device__ Keyed(int k, int t) : key(k), tag(t) {}
  __host__ __device__ bool operator<(const Keyed& other) const { return key < other.key; }
  int key;
  int tag;
};

struct Largest {
  __host__ __device__ bool operator<(const Largest& other) const {
    return words[255] < other.words[255];
  }
  unsigned words[256];
};

}  // namespace

TEST_CASE_TEMPLATE("extrema and their first indices agree with the standard library", T,
                   std::int8_t, std::uint16_t, float, std::int64_t) {
  for (const int n : {1, 2, 33, 2048, 4097, 300'001}) {
    INFO("n ", n);
    const std::vector<T> items = support::random_items<T>(n, n);
    const Buffer<T> in(items);
    const auto least = std::min_element(items.begin(), items.end());
    const auto greatest = std::max_element(items.begin(), items.end());
    CHECK(strata::min(in) == *least);
    CHECK(strata::max(in) == *greatest);
    CHECK(strata::argmin(in).value == *least);
    CHECK(strata::argmin(in).index == least - items.begin());
    CHECK(strata::argmax(in).value == *greatest);
    CHECK(strata::argmax(in).index == greatest - items.begin());
  }
}

TEST_CASE_TEMPLATE("a NaN wins wherever it stands, and the first one gives the index", T, float,
                   __half) {
  constexpr int n = 40'000;
  for (const int at : {0, 1, 31, 32, 4096, 20'001, n - 1}) {
    INFO("at ", at);
    std::vector<T> items(n, T(1.0F));
    items[5] = T(-INFINITY);
    items[6] = T(INFINITY);
    items[at] = items[n - 1] = T(NAN);
    const Buffer<T> in(items);
    CHECK(std::isnan(static_cast<float>(strata::min(in))));
    CHECK(std::isnan(static_cast<float>(strata::max(in))));
    CHECK(std::isnan(static_cast<float>(strata::argmin(in).value)));
    CHECK(strata::argmin(in).index == at);
    CHECK(strata::argmax(in).index == at);
  }
}

TEST_CASE("infinities are items like any other") {
  const Buffer<float> high(std::vector<float>(20'000, INFINITY));
  const Buffer<float> low(std::vector<float>(20'000, -INFINITY));
  CHECK(strata::min(high) == INFINITY);
  CHECK(strata::max(low) == -INFINITY);
  CHECK(strata::argmin(high).index == 0);
  CHECK(strata::argmax(low).value == -INFINITY);
}

TEST_CASE("of equal items the first is chosen, under any schedule") {
  std::vector<Keyed> items;
  items.reserve(100'000);
  for (int i = 0; i < 100'000; ++i) items.emplace_back(i < 30'000 ? 5 : i % 10, i);
  const Buffer<Keyed> in(items);
  support::under_every_schedule([&] {
    CHECK(strata::min(in).tag == 30'000);
    CHECK(strata::argmax(in).index == 30'009);
  });
}

TEST_CASE("an extreme may be written to a wider type, and found through iterators") {
  strata::Context context;
  Buffer<double> value(1);
  Buffer<std::uint8_t> index(1);
  strata::argmax(context, strata::counting(-300), 256, value.data(), index.data());
  CHECK(value.to_host()[0] == -45);
  CHECK(index.to_host()[0] == 255);
  support::check_throws(
      [&] { strata::argmax(context, strata::counting(0), 257, value.data(), index.data()); },
      {"strata::argmax", "out_index", "256"});
}

TEST_CASE("an item of 1 KiB has room for its index") {
  const std::vector<Largest> items = support::random_items<Largest>(300);
  const auto least = std::min_element(items.begin(), items.end());
  const auto [value, index] = strata::argmin(Buffer<Largest>(items));
  CHECK(index == least - items.begin());
  CHECK(std::ranges::equal(value.words, least->words));
}

TEST_CASE("no items have no extreme") {
  const Buffer<float> none;
  support::check_throws([&] { strata::min(none); }, {"strata::min", "empty"});
  support::check_throws([&] { strata::max(none); }, {"strata::max", "empty"});
  support::check_throws([&] { strata::argmin(none); }, {"strata::argmin", "empty"});
  support::check_throws([&] { strata::argmax(none); }, {"strata::argmax", "empty"});
}
