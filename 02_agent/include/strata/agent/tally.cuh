/// \file
/// Count how often each of a thousand numbers occurs, in a hash table in shared memory.
#pragma once

#include <strata/block/histogram.cuh>

namespace strata::agent {

/// Mixes the bits of `x`, so that near numbers give unrelated ones. It is the last step of Steele,
/// Lea and Flood's SplitMix.
__host__ __device__ inline unsigned long long scrambled(unsigned long long x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

/// The table. It keeps only a hash of each number, so very rarely it takes two for the same.
class Tally {
 public:
  static constexpr int capacity = 1024;  ///< How many numbers it can be given.

  /// Empties it. The whole block calls it, and it is a `__syncthreads()` too.
  __device__ void clear() { block::clear_counts(words_); }

  /// Counts `number`, and returns how often it had been counted before.
  __device__ unsigned add(unsigned long long number) {
    // A slot has part of the hash, and below that the count. The rest of the hash says where to
    // start looking.
    const auto hash = static_cast<unsigned>(scrambled(number));
    const unsigned mark = hash - hash % slots;
    for (unsigned slot = hash % slots;; slot = (slot + 1) % slots) {
      const unsigned seen = atomicCAS(&words_[slot], 0U, mark + 1);
      if (seen == 0) return 0;
      if (seen - seen % slots == mark) return atomicAdd(&words_[slot], 1U) % slots;
    }
  }

 private:
  static constexpr unsigned slots = 8 * capacity;  // So that few numbers look twice.

  alignas(uint4) unsigned words_[slots];
};

}  // namespace strata::agent
