// The policies that the tuner tries for select.
#include "../select_cases.cuh"
#include "scan_rows.cuh"

namespace bench {
namespace {

// A thread holds its whole run in registers, so narrow items are tried in shorter runs.
template <class T>
void sweep_select(const Done& done) {
  ScanRowTuner<strata::dispatch::Pass::select, T, Select<T>> tuner(sizeof(T), done);
  for (const size_t bytes : tuning_bytes) tuner.add_case(bytes);
  tuner.add_case(1'000'000'000, 10);  // Few are kept, so it is nearly all reading.
  if constexpr (sizeof(T) < 4) {
    tuner.template try_shape<256, 48, 6>();
    tuner.template try_shape<256, 80, 4>();
    tuner.template try_shape<256, 112, 3>();
    tuner.template try_shape<128, 112, 6>();
  } else {
    tuner.template try_shape<128, 176, 8>();
    tuner.template try_shape<256, 112, 5>();
    tuner.template try_shape<256, 144, 4>();
    tuner.template try_shape<256, 176, 4>();
  }
}

}  // namespace

std::vector<Sweep> select_sweeps() {
  return {
      {"1 byte", sweep_select<std::uint8_t>},
      {"2 bytes", sweep_select<std::uint16_t>},
      {"up to 4 bytes", sweep_select<std::uint32_t>},
      {"up to 8 bytes", sweep_select<std::uint64_t>},
  };
}

}  // namespace bench
