/// \file
/// A merge sort's first step: each block sorts a tile, which makes it a *run*.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/agent/merge_policy.cuh>
#include <strata/agent/order_check.cuh>
#include <strata/agent/record.cuh>
#include <strata/block/merge_sort.cuh>
#include <strata/block/stage.cuh>

namespace strata::agent {

/// The shared memory of `make_run`.
template <class Job, MergePolicy policy>
using RunStorage = block::MergeSortStorage<RecordOf<Job>, policy.threads_per_block,
                                           policy.items_per_thread, policy.tile_items()>;

/// Sorts one `tile` of the input of `job`, a `SortJob`, into the same place of the output or of the
/// spare arrays. The whole block calls it.
template <MergePolicy policy, class Job>
__device__ void make_run(const Job& job, Tile<size_t> tile, bool to_output,
                         RunStorage<Job, policy>& storage) {
  constexpr int threads = policy.threads_per_block;
  using Layout = block::Blocked<threads, policy.items_per_thread>;
  const Move move{.from_input = true, .to_output = to_output};
  const ByKey<decltype(job.order)> less{job.order};
  RecordOf<Job>* const stage = storage.data();

  read_records<threads>(job, move, tile.begin, tile.count, stage);
  block::wait_for_stage();
  Array<RecordOf<Job>, policy.items_per_thread> records;
  block::load_guarded<Layout>(stage, records, tile.count);

  block::merge_sort(records, less, storage, tile.count);

  __syncthreads();  // The last merge must have read its runs.
#pragma unroll
  for (int i = 0; i < policy.items_per_thread; ++i) {
    if (Layout::holds(i, tile.count)) stage[Layout::index(i)] = records[i];
  }
  __syncthreads();  // Each thread reads what others wrote.
  check_order(stage, tile.count, less);
  write_records<threads>(job, move, tile.begin, tile.count, stage);
}

}  // namespace strata::agent
