// What the simulator is too slow for: transforms and searches past 2^31 and 2^32 items.
#include <strata/for_each.cuh>
#include <strata/iterators.cuh>
#include <strata/search.cuh>

#include "gpu_only.cuh"

using namespace gpu_only;

namespace {

struct Residue {
  __host__ __device__ std::uint8_t operator()(std::uint64_t i) const {
    return static_cast<std::uint8_t>(i % 251);
  }
};

struct AddOne {
  __device__ std::uint8_t operator()(std::uint8_t item) const { return item + 1; }
};

// Each number twice, so that they fit 32 bits.
struct Half {
  __host__ __device__ unsigned operator()(std::uint64_t i) const {
    return static_cast<unsigned>(i / 2);
  }
};

struct Scattered {
  unsigned limit;
  __host__ __device__ unsigned operator()(std::uint64_t i) const {
    return (limit - 1 - i * 2654435761 % limit);
  }
};

void check_bytes(strata::Context& context, std::uint64_t n, std::uint8_t* bytes) {
  strata::transform(context, strata::counting(std::uint64_t{0}), n, bytes, Residue{});
  strata::transform(context, bytes, n, bytes, AddOne{});
  strata::for_each(context, bytes, n, [] __device__(std::uint8_t& item) { ++item; });
  CHECK(matches(bytes, n, [] __device__(std::uint64_t i) { return Residue{}(i) + 2; }));

  // So many needles, in the numbers from 0 to 99.
  strata::lower_bound(context, strata::counting(0), 100,
                      strata::transformed(strata::counting(std::uint64_t{0}), Residue{}), n, bytes);
  CHECK(matches(bytes, n, [] __device__(std::uint64_t i) { return min(Residue{}(i), 100); }));
}

void check_haystack(strata::Context& context, std::uint64_t n, unsigned* keys) {
  strata::transform(context, strata::counting(std::uint64_t{0}), n, keys, Half{});
  const Scattered needle{static_cast<unsigned>(n / 2 + 9)};
  strata::Buffer<std::uint64_t> out(80'000'000);
  for (const std::uint64_t m : {100, 100'000, 1'000'000, 80'000'000}) {
    INFO(m, " needles");
    strata::upper_bound(context, keys, n,
                        strata::transformed(strata::counting(std::uint64_t{0}), needle), m,
                        out.data());
    CHECK(matches(out.data(), m, [=] __device__(std::uint64_t i) {
      return min(2 * std::uint64_t{needle(i)} + 2, n);
    }));
  }
}

}  // namespace

TEST_CASE("for_each, transform and the searches are right round 2^31 and 2^32 items (22 GB)") {
  strata::Context context;
  strata::Buffer<unsigned> memory(two_32 + 1'000'003);
  for (const std::uint64_t n : {two_32 / 2 + 1, two_32 - 1, two_32, two_32 + 1'000'003}) {
    INFO(n, " items");
    check_bytes(context, n, reinterpret_cast<std::uint8_t*>(memory.data()));
    check_haystack(context, n, memory.data());
  }
}
