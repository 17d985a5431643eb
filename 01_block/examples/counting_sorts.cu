// Three things that a block does by counting: a histogram, ranks by one digit, and a whole sort.
#include <vector>

#include <strata/block/bin_sort.cuh>
#include <strata/block/histogram.cuh>
#include <strata/block/load.cuh>
#include <strata/block/radix_rank.cuh>
#include <strata/block/sum.cuh>

#include "harness.cuh"

namespace block = strata::block;

constexpr int threads = 32;
constexpr int n = 4;
constexpr int count = 10;
using Layout = block::Striped<threads, n>;  // In one warp, that is warp-striped too.

// It writes a row of `count` for each.
__global__ void counting_kernel(const unsigned* in, unsigned* out, unsigned* counted) {
  const int thread = static_cast<int>(threadIdx.x);
  strata::Array<unsigned, n> keys;
  block::load_guarded<Layout>(in, keys, count);
  const auto last_digit = [](unsigned key) { return static_cast<int>(key % 10); };

  __shared__ block::Histogram<10> histogram;
  histogram.clear();
  histogram.add<Layout>(keys, last_digit, count);
  __syncthreads();
  const unsigned in_bin = thread < 10 ? histogram.counts[thread] : 0;
  if (thread < 10) out[thread] = in_bin;

  __shared__ block::SumStorage<threads> sums;
  const unsigned in_earlier_bins = block::sum_before(in_bin, sums);
  if (thread < 10) out[count + thread] = in_earlier_bins;
  __syncthreads();  // The storage is used again.
  const unsigned in_all_bins = block::sum(in_bin, sums);
  if (thread == 0) *counted = in_all_bins;

  __shared__ block::RadixRank<threads> ranking;
  const auto note = [&](int i, int rank) { out[2 * count + Layout::index(i)] = rank; };
  block::radix_rank(keys, last_digit, note, ranking, count);

  // A sort by bins needs the range of the keys. A thread with none stands in with the first.
  __shared__ block::ExtentStorage<unsigned, threads> ranges;
  __shared__ block::BinsFor<threads, n> bins;
  __shared__ unsigned sorted[block::bin_sort_room(threads, n)];
  const unsigned own = thread < count ? keys[0] : in[0];
  bins.clear();
  const strata::Extent<unsigned> range = block::extent({own, own}, ranges);
  const bool are_even = block::bin_sort<threads>(keys, range, bins, sorted, count);
  if (are_even && thread < count) out[3 * count + thread] = sorted[thread];
}

int main() {
  const std::vector<unsigned> keys{52, 10, 83, 40, 22, 71, 92, 30, 65, 13};
  const harness::DeviceArray<unsigned> in(keys);
  const harness::DeviceArray<unsigned> out(4 * count);
  const harness::DeviceArray<unsigned> counted(1);
  harness::launch(counting_kernel, 1, threads, in.data(), out.data(), counted.data());

  harness::print_row("Keys", keys);
  harness::Table table(out.to_host(), count);
  table.expect("Ending in 0, 1, ...", {3, 1, 3, 2, 0, 1, 0, 0, 0, 0});
  table.expect("In earlier bins", {0, 3, 4, 7, 9, 9, 10, 10, 10, 10});
  table.expect("Rank by last digit", {4, 0, 7, 1, 5, 3, 6, 2, 9, 8});
  table.expect("Sorted by bins", {10, 13, 22, 30, 40, 52, 65, 71, 83, 92});
  harness::print_row("In all bins", counted.to_host());
  return harness::verdict(table.is_right() && counted.to_host()[0] == count);
}
