/// \file
/// Combine the partial results that the blocks of a grid have left.
#pragma once

#include <strata/block/load.cuh>
#include <strata/block/reduce.cuh>

namespace strata::agent {

/// Combines `count` values in their order. `count` is at least 1, and at most a few for each
/// thread.
///
/// `agent::reduce` could do it, but the whole GPU is waiting for this one block, so what counts is
/// the shortest path and not bandwidth. The whole block calls it, and only thread 0 receives the
/// result. `storage` may be used again after the next `__syncthreads()`.
template <Item T, int threads, BinaryOperator<T> Op>
__device__ T reduce_partials(const T* partials, int count, Op op,
                             block::ReduceStorage<T, threads>& storage) {
  const int each = (count + threads - 1) / threads;
  const int first = static_cast<int>(threadIdx.x) * each;
  const int end = ::min(first + each, count);

  // Each load is a trip to L2, so the first few go together, unless they share a sector anyway.
  constexpr int few = sizeof(T) > 8 && registers_for<T> <= 4 ? 4 : 1;
  Array<T, few> items{};
  block::load_spaced<1>(partials + first, items, end - first);
  T total = thread::reduce(items, op, end - first);
#pragma unroll 1
  for (int i = first + few; i < end; ++i) total = op(total, partials[i]);
  return block::reduce(total, op, storage, (count + each - 1) / each);
}

/// The same, but never inlined. It then cannot compete for registers with a loop in its caller,
/// which costs a reduce by a costly operator 6%.
template <Item T, int threads, BinaryOperator<T> Op>
[[gnu::noinline]] __device__ T call_reduce_partials(const T* partials, int count, Op op,
                                                    block::ReduceStorage<T, threads>& storage) {
  return reduce_partials(partials, count, op, storage);
}

}  // namespace strata::agent
