#include <strata/for_each.cuh>
#include <strata/reduce.cuh>

#include "errors.hpp"
#include "support.cuh"

using strata::Buffer;
using support::check_throws;

namespace {

struct Negate {
  __device__ int operator()(int x) const { return -x; }
};

// After each kind of bad input, the context must still work.
struct Fixture {
  strata::Context context;
  Buffer<int> items{std::vector<int>(100, 1)};
  Buffer<int> results{0, 0};
  int* in = items.data();
  int* out = results.data();

  void check_still_works() {
    CHECK(results.to_host() == std::vector<int>{0, 0});
    strata::reduce(context, in, 100, out);
    CHECK(results.to_host()[0] == 100);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Fixture, "a count that is negative or absurd throws") {
  check_throws([&] { strata::reduce(context, in, -3, out); }, {"strata::reduce", "-3", "negative"});
  check_throws([&] { strata::min(context, in, INT64_MIN, out); }, {"strata::min", "negative"});
  check_throws([&] { strata::argmax(context, in, -1, out, out + 1); },
               {"strata::argmax", "negative"});
  check_throws([&] { strata::reduce(context, in, SIZE_MAX, out); }, {"2^48", "unsigned"});
  check_still_works();
}

TEST_CASE_FIXTURE(Fixture, "a null pointer to a range that is not empty throws") {
  int* const null = nullptr;
  check_throws([&] { strata::reduce(context, null, 1, out); }, {"in is a null pointer"});
  check_throws([&] { strata::reduce(context, in, 0, null); }, {"out is a null pointer"});
  check_throws(
      [&] { strata::transform_reduce(context, null, 1, out, strata::Plus{}, Negate{}, 0); },
      {"strata::transform_reduce", "in is a null pointer"});
  check_throws([&] { strata::argmin(context, in, 1, out, null); }, {"out_index is a null pointer"});
  check_still_works();
}

TEST_CASE_FIXTURE(Fixture, "a pointer that lacks its type's alignment throws") {
  const auto* const odd = reinterpret_cast<const int*>(reinterpret_cast<const char*>(in) + 1);
  check_throws([&] { strata::reduce(context, odd, 10, out); }, {"in is not aligned", "4 bytes"});
  check_still_works();
}

TEST_CASE_FIXTURE(Fixture,
                  "an output that overlaps anything throws, and one that only touches does not") {
  check_throws([&] { strata::reduce(context, in, 100, in); }, {"out overlaps in"});
  check_throws([&] { strata::max(context, in, 100, in + 99); }, {"out overlaps in"});
  check_throws([&] { strata::reduce(context, strata::transformed(in, Negate{}), 100, in + 50); },
               {"out overlaps in"});
  check_throws([&] { strata::argmin(context, in, 100, out, out); },
               {"out_index overlaps out_value"});
  check_throws([&] { strata::reduce(context, in + 1, 99, reinterpret_cast<std::int64_t*>(in)); },
               {"out overlaps in"});
  check_still_works();

  strata::reduce(context, in + 1, 98, in);
  strata::reduce(context, in + 1, 98, in + 99);
  CHECK(items.to_host().front() == 98);
  CHECK(items.to_host().back() == 98);
}

TEST_CASE_FIXTURE(Fixture, "an argument inside the borrowed scratch throws") {
  strata::Context borrower(nullptr, in + 50, 100);
  check_throws([&] { strata::reduce(borrower, in, 51, out); },
               {"in overlaps the context's scratch"});
  check_throws([&] { strata::reduce(borrower, in, 50, in + 60); },
               {"out overlaps the context's scratch"});
  check_still_works();
}

template <class T>
concept Countable = requires(T first) { strata::counting(first); };
static_assert(Countable<std::uint64_t> && Countable<double> && !Countable<long double>);

TEST_CASE("counting in floats is exact wherever a float can hold the number") {
  CHECK((strata::counting(1.0F) + (1 << 24))[1] == (1 << 24) + 2.0F);
  CHECK(strata::counting(-0x1p30F)[(1 << 30) + 1] == 1.0F);
}

TEST_CASE_FIXTURE(Fixture, "counting past the end of the type throws") {
  check_throws([&] { strata::max(context, strata::counting(INT32_MAX - 1), 3, out); },
               {"counts past"});
  check_throws([&] { strata::max(context, strata::counting(std::int8_t{-128}) + 1, 256, out); },
               {"counts past"});
  check_still_works();
  strata::max(context, strata::counting(std::int8_t{-128}), 256, out);
  CHECK(results.to_host()[0] == 127);
}

namespace {

struct Same {
  __device__ unsigned char operator()(unsigned char byte) const { return byte; }
};

}  // namespace

TEST_CASE("one byte in common is an overlap, at either end") {
  strata::Context context;
  Buffer<unsigned char> bytes(30);
  unsigned char* const in = bytes.data() + 10;
  for (const int shift : {-9, 9}) {
    support::check_throws([&] { strata::transform(context, in, 10, in + shift, Same{}); },
                          {"overlaps"});
  }
  for (const int shift : {-10, 10})
    CHECK_NOTHROW(strata::transform(context, in, 10, in + shift, Same{}));
}
