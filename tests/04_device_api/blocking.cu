#include <cuda_fp16.h>

#include <array>
#include <span>
#include <thread>

#include <strata/strata.cuh>

#include "errors.hpp"
#include "support.cuh"

using strata::Buffer;

namespace {

struct IsOdd {
  __device__ bool operator()(int x) const { return x % 2 != 0; }
};

template <class Expected, class Actual>
void check_same(Actual actual, Expected expected) {
  CHECK(std::is_same_v<Actual, Expected>);
  CHECK(actual == expected);
}

}  // namespace

TEST_CASE("a Buffer holds what it was made from") {
  const std::array<int, 3> items{1, 2, 3};
  const std::vector<int> expected(items.begin(), items.end());
  CHECK(Buffer(items).to_host() == expected);
  CHECK(Buffer(std::span(expected)).to_host() == expected);
  CHECK(Buffer<int>{1, 2, 3}.to_host() == expected);
  CHECK(Buffer<int>(3).to_host() == std::vector<int>(3, 0));
  CHECK(Buffer<bool>{true, false}.to_host() == std::vector<bool>{true, false});
  CHECK(Buffer(support::unit_spans(4)).to_host() == support::unit_spans(4));
  CHECK(Buffer<int>(0).to_host().empty());
}

TEST_CASE("a Buffer's memory goes with it when it moves") {
  Buffer<int> first{1, 2};
  const int* const memory = first.data();
  Buffer<int> second(std::move(first));
  Buffer<int> third{9};
  third = std::move(second);
  Buffer<int>& same = third;
  third = std::move(same);
  CHECK(third.data() == memory);
  CHECK(third.to_host() == std::vector<int>{1, 2});
}

TEST_CASE("bad CUDA calls: a Buffer of an impossible size throws") {
  support::check_throws([] { const Buffer<int> buffer(-1); }, {"strata::Buffer", "negative"});
  support::check_throws([] { const Buffer<int> buffer(std::int64_t{1} << 46); },
                        {"strata::Buffer", "out of memory"});
  CHECK(strata::reduce(Buffer<int>{1, 2}) == 3);
}

TEST_CASE("a sum returned by value widens integers to 64 bits, and 16-bit floats to float") {
  check_same<std::int64_t>(strata::reduce(Buffer<int>{INT32_MAX, INT32_MAX}), 2LL * INT32_MAX);
  check_same<std::int64_t>(strata::reduce(Buffer<int>{INT32_MIN}, strata::Plus{}, -1),
                           INT32_MIN - 1LL);
  check_same<std::int64_t>(
      strata::reduce(Buffer<int>{INT32_MIN}, strata::commutative(strata::Plus{}), -1),
      INT32_MIN - 1LL);
  check_same<std::uint64_t>(strata::reduce(Buffer<std::uint8_t>{200, 200}), 400);
  check_same<std::uint64_t>(strata::reduce(Buffer<bool>{true, true, false}), 2);
  check_same<float>(strata::reduce(Buffer<__half>{__half(60000.0F), __half(60000.0F)}), 120000);
  check_same<float>(strata::reduce(Buffer<float>{0.5F, 0.25F}, strata::Plus{}, 0), 0.75F);
  check_same<int>(strata::reduce(Buffer<int>{4, 7}, strata::Maximum{}, 5), 7);
  check_same<std::int64_t>(
      strata::transform_reduce(Buffer<int>{1, 2, 3}, strata::Plus{}, IsOdd{}, 0), 2);
  check_same<double>(strata::reduce(Buffer<double>{}), 0);
}

TEST_CASE("blocking calls from several host threads do not mix their results") {
  std::vector<int> right(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(right.size());
    for (int t = 0; t < 4; ++t) {
      threads.emplace_back([t, &right] {
        const Buffer<int> items(std::vector<int>(30'000, t));
        for (int run = 0; run < 20; ++run)
          right[t] += strata::reduce(items) == 30'000LL * t ? 1 : 0;
      });
    }
  }
  CHECK(right == std::vector<int>(4, 20));
}

TEST_CASE("the scratch of a blocking call is kept for the next, unless it is large") {
  const auto left_after = [](size_t bytes) {
    strata::detail::Workspace("test").context().reserve(bytes);
    return strata::detail::Workspace("test").context().scratch().bytes();
  };
  CHECK(left_after(1 << 20) >= 1 << 20);
  CHECK(left_after(65 << 20) == 0);
  CHECK(strata::reduce(Buffer<int>(std::vector<int>(10'000, 1))) == 10'000);
}

TEST_CASE("blocking calls that are under way at once have workspaces of their own") {
  const strata::detail::Workspace first("test");
  const strata::detail::Workspace second("test");
  CHECK(first.result() != second.result());
  CHECK(&first.context() != &second.context());
}
