/// \file
/// Sorted keys in shared memory, laid out for searching: as a binary tree, level by level. In their
/// own order, the keys that a search probes first would all lie in one bank.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/bit_length.cuh>

namespace strata::block {

/// The tree. Node 1 is the root, and the children of node `i` are `2 i` and `2 i + 1`.
template <Item Key>
class SearchTree {
 public:
  /// Builds it of `count` keys at `nodes`, which has room for the first power of two above `count`.
  /// The whole block calls it, and it is a `__syncthreads()` too.
  template <class Keys>
  __device__ SearchTree(Keys keys, int count, Key* nodes)
      : nodes_(nodes), count_(count), height_(bit_length(count)) {
    // The trailing zeros of a key's number say how high it stands. The last key fills what is left.
#pragma unroll 4
    for (int number = static_cast<int>(threadIdx.x) + 1; number < 1 << height_;
         number += static_cast<int>(blockDim.x))
      nodes[(((1 << height_) + number) >> __ffs(number)) - 1] = keys[::min(number, count) - 1];
    __syncthreads();
  }

  /// Sets each `places[i]` to the number of keys for which `is_before(i, key)` is true.
  template <class Index, int n, class IsBefore>
  __device__ void find(Array<Index, n>& places, IsBefore is_before) const {
    // A node's number is kept times the size of a key, which spares each step a multiplication.
    constexpr unsigned step = sizeof(Key);
    const auto* const bytes = reinterpret_cast<const unsigned char*>(nodes_);
    unsigned at[n];
    for (unsigned& root : at) root = step;
    for (int level = 0; level < height_; ++level) {
#pragma unroll
      for (int i = 0; i < n; ++i) {
        const Key& node = *reinterpret_cast<const Key*>(bytes + at[i] - step);
        at[i] *= 2;
        if (is_before(i, node)) at[i] += step;
      }
    }
#pragma unroll
    for (int i = 0; i < n; ++i)
      places[i] = ::min(static_cast<int>(at[i] / step) - (1 << height_), count_);
  }

 private:
  const Key* nodes_;
  int count_;
  int height_;
};

}  // namespace strata::block
