/// \file
/// Keys that take few values, as hashed categories do, may differ in all their digits and yet need
/// only one or two passes. Of two values, only the highest bit in which they differ *decides*.
#pragma once

#include <strata/agent/last_block.cuh>
#include <strata/block/array.cuh>
#include <strata/block/bit_length.cuh>

namespace strata::agent {

/// If a sample has more values than this, the keys' are not gathered.
inline constexpr int max_sampled_values = 128;

/// A hash table with room for about twice that many unsigned integers. It starts as zeros, and
/// counts 0 as one of its values.
template <class Bits>
struct ValueSet {
  static constexpr int slot_bits = 9;           ///< Of a slot's number.
  static constexpr int slots = 1 << slot_bits;  ///< How many there are.
  static constexpr int max_probes = 16;         ///< A value lies this near to its first slot.

  /// Whether it has `value`. No thread may be adding one.
  __device__ bool has(Bits value) const {
    return value == 0 || find(value, [&](unsigned slot) { return values[slot]; }) == value;
  }

  /// Adds `value`, which is not 0, or returns false if it is too full.
  __device__ bool add(Bits value) {
    const Bits seen =
        find(value, [&](unsigned slot) { return atomicCAS(&values[slot], Bits{0}, value); });
    return seen == value || seen == 0;
  }

  Bits values[slots];  ///< In no order.

 private:
  // Reads slots until one has `value` or is empty, and returns what the last had.
  template <class Read>
  __device__ static Bits find(Bits value, Read read) {
    // Knuth's hash: the leading bits of a product with the golden ratio.
    constexpr auto golden = static_cast<Bits>(0x9e3779b97f4a7c15 >> (64 - 8 * sizeof(Bits)));
    const auto first = static_cast<unsigned>(value * golden >> (8 * sizeof(Bits) - slot_bits));
    Bits seen = read(first);
#pragma unroll 1
    for (int i = 1; seen != value && seen != 0 && i < max_probes; ++i)
      seen = read((first + i) % slots);
    return seen;
  }
};

/// The values of all blocks' keys. It starts as zeros.
template <class Bits>
struct AllValues {
  ValueSet<Bits> set;  ///< Those of the blocks that have ended,
  unsigned counter;    ///< and a counter as for `is_last_block`.
};

/// The shared memory in which a block gathers its keys' values. The whole block calls each
/// function.
template <class Bits>
class FewValues {
 public:
  /// Begins. Values may be noted after the next `__syncthreads()`.
  __device__ void clear() {
    for (unsigned i = threadIdx.x; i < slots; i += blockDim.x) own_.values[i] = 0;
    if (threadIdx.x == 0) listed_ = 0;
  }

  /// Notes the first `count` values of a tile, and returns whether there are still few. A value is
  /// a key's difference from the first key, by `^`.
  template <class Layout>
  __device__ bool note(const Array<Bits, Layout::items_per_thread>& bits, Bits first, int count) {
    // Atomics on one slot take turns, so a thread adds only one value before it looks again. Most
    // tiles bring none.
    while (true) {
      Bits missing = 0;
#pragma unroll
      for (int i = 0; i < Layout::items_per_thread; ++i) {
        if (Layout::holds(i, count) && !own_.has(bits[i] ^ first)) missing = bits[i] ^ first;
      }
      if (__syncthreads_or(missing != 0) == 0) return true;
      if (__syncthreads_and(missing == 0 || own_.add(missing)) == 0) return false;
    }
  }

  /// Adds this block's values to `all`. If every block of the grid calls it, and there are few in
  /// all, the last sets `*deciding` to the bits that decide between any two.
  __device__ void finish(AllValues<Bits>* all, unsigned long long* deciding) {
    bool fit = true;
    for (unsigned i = threadIdx.x; i < slots; i += blockDim.x)
      fit = fit && (own_.values[i] == 0 || all->set.add(own_.values[i]));
    if (__syncthreads_and(fit) == 0 || !is_last_block(&all->counter)) return;

    // List the values without gaps, and compare each with all.
    Bits* const list = own_.values;
    if (threadIdx.x == 0) *deciding = 0;
    for (unsigned i = threadIdx.x; i < slots; i += blockDim.x) {
      if (const Bits value = all->set.values[i]; value != 0) list[atomicAdd(&listed_, 1U)] = value;
    }
    __syncthreads();  // Each thread reads what others wrote.
    for (unsigned i = threadIdx.x; i < listed_; i += blockDim.x) {
      unsigned long long bits = 0;
      for (unsigned other = 0; other < listed_; ++other)
        bits |= 1ULL << (bit_length(list[i] ^ (other == i ? 0 : list[other])) - 1);
      atomicOr(deciding, bits);
    }
  }

 private:
  static constexpr unsigned slots = ValueSet<Bits>::slots;

  ValueSet<Bits> own_;
  unsigned listed_;
};

}  // namespace strata::agent
