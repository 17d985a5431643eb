// Calls that must link in a debug build with separate compilation, where little is inlined.
#define STRATA_FORCE_32_BIT_OFFSET
#include <strata/reduce.cuh>
#include <strata/search.cuh>

__device__ double log_add(double a, double b);

namespace {

struct LogAdd {
  __device__ double operator()(double a, double b) const { return log_add(a, b); }
};

}  // namespace

void make_calls() {
  strata::reduce(strata::Buffer<double>{1, 2}, LogAdd{}, 0.0);
  const strata::Buffer<int> keys{1, 2};
  strata::lower_bound(keys, keys);
}
