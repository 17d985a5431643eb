/// \file
/// Lanes, and how they pass values to each other. Blocks are one-dimensional throughout Strata.
#pragma once

#include <strata/block/array.cuh>

namespace strata::warp {

/// The number of lanes in a whole warp.
inline constexpr int size = 32;

/// This thread's place in its warp.
__device__ inline int lane() { return static_cast<int>(threadIdx.x % size); }

/// This warp's place in its block.
__device__ inline int index() { return static_cast<int>(threadIdx.x / size); }

/// How many lanes this warp has in a block of `threads`. Only the last warp can be short.
template <int threads>
__device__ int lanes() {
  return threads % size == 0 ? size : ::min(threads - index() * size, size);
}

/// A bit for each of the first `lanes` lanes, of which there is at least one.
__device__ inline unsigned mask(int lanes) { return 0xffffffffU >> (size - lanes); }

/// Returns `value` with `shuffle` applied to each of its words. A shuffle moves one number, so any
/// other type travels word by word.
template <Item T, class Shuffle>
__device__ T word_by_word(T value, Shuffle shuffle) {
  Word<T> words[(sizeof(T) + sizeof(Word<T>) - 1) / sizeof(Word<T>)] = {};
  memcpy(words, &value, sizeof(T));
#pragma unroll(sizeof(T) <= 256 ? 64 : 8)  // Whole, unless that would compile slowly.
  for (Word<T>& word : words) word = shuffle(word);
  memcpy(static_cast<void*>(&value), words, sizeof(T));
  return value;
}

/// Returns the `value` of the lane `distance` above this one; without such a lane, a value that
/// must not be used. The first `lanes` lanes call it together.
template <Item T>
__device__ T shuffle_down(T value, int distance, int lanes = size) {
  return warp::word_by_word(
      value, [=](auto word) { return __shfl_down_sync(mask(lanes), word, distance); });
}

/// As `shuffle_down`, from the lane `distance` below this one.
template <Item T>
__device__ T shuffle_up(T value, int distance, int lanes = size) {
  return warp::word_by_word(value,
                            [=](auto word) { return __shfl_up_sync(mask(lanes), word, distance); });
}

/// Returns the `value` of lane `source` in all of the first `lanes` lanes, which call it together.
template <Item T>
__device__ T broadcast(T value, int source, int lanes = size) {
  return warp::word_by_word(value,
                            [=](auto word) { return __shfl_sync(mask(lanes), word, source); });
}

}  // namespace strata::warp
