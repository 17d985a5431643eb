// The policies that the tuner tries for scan.
#include "../operators.cuh"
#include "../scan_cases.cuh"
#include "scan_rows.cuh"

namespace bench {
namespace {

template <class T, class Op = Add>
void sweep_scan(const Done& done) {
  ScanRowTuner<strata::dispatch::Pass::scan, T, Scan<T, T, Op>> tuner(sizeof(T), done);
  for (const size_t bytes : tuning_bytes) tuner.add_case(bytes);
  tuner.template try_shape<128, 176, 8>();
  tuner.template try_shape<128, 336, 5>();
  tuner.template try_shape<256, 112, 7>();
  tuner.template try_shape<256, 144, 6>();
  tuner.template try_shape<256, 176, 4>();
}

}  // namespace

std::vector<Sweep> scan_sweeps() {
  return {
      {"1 byte", sweep_scan<std::uint8_t>},
      {"up to 4 bytes", sweep_scan<float>},
      {"up to 8 bytes", sweep_scan<double>},
      {"up to 16 bytes", sweep_scan<Matrix, Multiply>},
  };
}

}  // namespace bench
