// The policies that the tuner tries for segmented reduce.
#include "../segment_cases.cuh"
#include "scan_rows.cuh"

namespace bench {
namespace {

template <class T>
void sweep_segments(const Done& done) {
  ScanRowTuner<strata::dispatch::Pass::segments, T, SegmentedReduce<T>> tuner(sizeof(T), done);
  for (const size_t bytes : {4'000'000, 250'000'000}) {
    for (const int length : {4, 20, 50, 400}) tuner.add_case(bytes, all_of_length(length));
  }
  tuner.template try_shape<128, 112, 10>();
  tuner.template try_shape<128, 112, 8>();
  tuner.template try_shape<256, 80, 5>();
  tuner.template try_shape<256, 112, 4>();
  tuner.template try_shape<256, 112, 5>();
}

}  // namespace

std::vector<Sweep> segmented_reduce_sweeps() {
  return {{"up to 4 bytes", sweep_segments<float>}, {"up to 8 bytes", sweep_segments<double>}};
}

}  // namespace bench
