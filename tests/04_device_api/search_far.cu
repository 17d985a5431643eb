// Apart from the other searches, which then need no kernels with 64-bit offsets.
#include <strata/strata.cuh>

#include "support.cuh"

namespace {

struct Triple {
  __host__ __device__ std::int64_t operator()(std::int64_t i) const { return 3 * i; }
};

}  // namespace

TEST_CASE("keys and needles may be computed, and the keys more than 32 bits can count") {
  constexpr std::int64_t n = (std::int64_t{1} << 33) + 5;
  strata::Context context;
  strata::Buffer<std::int64_t> places(4000);
  for (const int m : {9, 4000}) {
    strata::upper_bound(context, strata::transformed(strata::counting(std::int64_t{0}), Triple{}),
                        n, strata::counting(3 * n - m + 3), m, places.data());
    const std::vector<std::int64_t> found = places.to_host();
    for (int i = 0; i < m; ++i) CHECK(found[i] == std::min((3 * n - m + 3 + i) / 3 + 1, n));
  }
}
