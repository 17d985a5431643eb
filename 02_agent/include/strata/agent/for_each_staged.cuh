/// \file
/// A transform of items that fill no vector evenly, or fill several. A thread that moved its own
/// would touch parts of many sectors at once, so the tile comes and goes as plain bytes, through
/// shared memory.
#pragma once

#include <strata/block/stage.cuh>

namespace strata::agent {

/// The shared memory of `for_each_staged`.
template <Item In, Item Out, int capacity>
struct ForEachStorage {
  block::Stage<In, capacity> in;  ///< The items,
  /// and the results, with room to align them as the output is.
  block::Stage<Out, capacity + (block::max_vector_bytes - 1) / sizeof(Out) + 1> out;
};

/// As `for_each`, between two pointers. All `threads` threads call it.
template <int threads, Item In, Item Out, class F, int capacity>
__device__ void for_each_staged(const In* in, Out* out, int count, F& f,
                                ForEachStorage<In, Out, capacity>& storage) {
  block::stage_in<threads>(in, count, storage.in);
  block::wait_for_stage();
  Out* const results = block::place_for(storage.out.data(), out);

  // Lanes are an item apart, so word by word they would crowd into few banks.
  const bool are_results_aligned = results == storage.out.data();
  for (int i = static_cast<int>(threadIdx.x); i < count; i += threads) {
    if constexpr (is_bulky<In> || is_bulky<Out>) {
      results[i] = f(storage.in.items[i]);
    } else {
      Array<In, 1> item;
      block::load_run<1>(storage.in.data() + i, &item[0]);
      Array<Out, 1> result;
      result[0] = f(item[0]);
      if (are_results_aligned) {
        block::store_run<1>(&result[0], results + i);
      } else {
        results[i] = result[0];
      }
    }
  }
  block::close_stage();
  block::stage_out<threads>(results, count, out);
}

}  // namespace strata::agent
