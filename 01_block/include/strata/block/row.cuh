/// \file
/// A row of values, one a thread, and how to fold a second row into it without losing the order.
/// That costs a thread one call of the operator, where a block reduce costs five.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/operators.cuh>
#include <strata/block/vector_size.cuh>

namespace strata::block {

/// A sequence of values spread over a block: thread i holds the i-th.
template <Item T>
struct Row {
  T value = blank<T>();  ///< This thread's value, if it has one.
  int count = 0;         ///< How many threads have one. The same in every thread.

  /// Whether this thread has a value.
  __device__ bool has_value() const { return static_cast<int>(threadIdx.x) < count; }
};

/// The shared memory of `fold_in_order`: two rows, end to end.
template <Item T, int threads>
struct FoldStorage {
  /// Room for a value, aligned so that it moves in whole words, however it is built.
  struct Slot {
    /// The value, and padding.
    alignas(T) alignas(
        covering_vector_bytes(sizeof(T))) unsigned char bytes[slot_bytes(sizeof(T), alignof(T))];
  };

  /// The value at `i`.
  __device__ T& operator[](int i) { return *reinterpret_cast<T*>(slots[i].bytes); }

  Array<Slot, 2 * threads> slots;  ///< The first row, then the second.
};

/// Folds two rows into one that reduces to the same as `first` followed by `second`.
///
/// The whole block calls it. It may be called again at once on the same `storage`; any other use
/// must wait for a `__syncthreads()`.
template <Item T, int threads, BinaryOperator<T> Op>
__device__ Row<T> fold_in_order(Row<T> first, const Row<T>& second, Op op,
                                FoldStorage<T, threads>& storage) {
  if (first.count == 0) return second;

  // Lay the rows end to end.
  const int thread = static_cast<int>(threadIdx.x);
  __syncthreads();  // The call before this one must have finished reading.
  if (first.has_value()) storage[thread] = first.value;
  if (second.has_value()) storage[first.count + thread] = second.value;
  __syncthreads();  // Each thread reads what two others wrote.

  // Combine neighbours, which halves the length and keeps the order.
  const int count = first.count + second.count;
  if (2 * thread < count) first.value = storage[2 * thread];
  if (2 * thread + 1 < count) first.value = op(first.value, storage[2 * thread + 1]);
  return {first.value, (count + 1) / 2};
}

}  // namespace strata::block
