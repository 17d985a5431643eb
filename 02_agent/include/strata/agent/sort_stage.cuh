/// \file
/// Sort a large tile that lies in shared memory by one digit. The keys stay where they are, and the
/// result is a list of their places, which values can follow too.
#pragma once

#include <strata/agent/even_share.cuh>
#include <strata/block/column_rank.cuh>
#include <strata/block/vector.cuh>

namespace strata::agent {

/// The shared memory of `sort_stage`.
template <TilePolicy policy>
union StageSortStorage {
  block::ColumnRank<policy.threads_per_block> ranking;  ///< For finding the ranks.
  unsigned short sources[policy.tile_items()];          ///< Then, by rank: the key's place.
};

/// Fills `storage.sources` with the stable order of `count` `keys` by `digit_of(key)`. They are
/// read in quads, so the last must be filled up with any keys. As soon as they are counted, it
/// calls `counted(ranks)`, in thread d with the `block::DigitRanks` of digit d.
///
/// The whole block calls it, with the ranking cleared. All can see the result after the next
/// `__syncthreads()`.
template <TilePolicy policy, class Key, class DigitOf, class Counted>
__device__ void sort_stage(const Key* keys, int count, DigitOf digit_of, Counted counted,
                           StageSortStorage<policy>& storage) {
  constexpr int n = policy.items_per_thread;

  // An odd number of quads, like an odd number of warps, puts the lanes' runs on different banks.
  const int run_items =
      ::min((((count - 1) / (policy.threads_per_block * quad) + 1) | 1) * quad, n);
  const int begin = storage.ranking.own_run() * run_items;
  const int held = ::min(count - begin, run_items);

  // Each key is known first by its counter, and then by its rank. What fills up a quad comes last.
  Array<int, n> ranks;
  block::for_each_quad<n>(held, [&](int first) {
    Array<Key, quad> own;
    block::load_run<quad>(keys + begin + first, &own[0]);
#pragma unroll
    for (int i = 0; i < quad; ++i) {
      const bool is_key = i == 0 || first + i < held;
      ranks[first + i] = storage.ranking.count(is_key ? digit_of(own[i]) : digit_values - 1);
    }
  });
  counted(storage.ranking.find_first_ranks());
  storage.ranking.take_ranks(ranks, held);

  block::for_each_quad<n>(held, [&](int first) {
#pragma unroll
    for (int i = first; i < first + quad; ++i) storage.sources[ranks[i]] = begin + i;
  });
}

}  // namespace strata::agent
