/// \file
/// What a block can learn of some keys from a thousand of them, drawn at random.
#pragma once

#include <strata/agent/tally.cuh>
#include <strata/block/extent.cuh>
#include <strata/block/radix_order.cuh>
#include <strata/block/warp_reduce.cuh>

namespace strata::agent {

/// The keys of a sample, and the threads of the block that draws it: each holds one.
inline constexpr int sample_size = Tally::capacity;

/// Returns this thread's key of a sample of `items` keys. Its place depends only on `seed`.
template <class Key, class Input>
__device__ Key draw(Input keys, unsigned long long items, unsigned seed) {
  return keys[__umul64hi(scrambled(seed * sample_size + threadIdx.x), items)];
}

/// The shared memory in which a sample is examined. The whole block calls each function, and every
/// thread gets the result.
template <class Position>
class SampleStorage {
 public:
  /// The range of all threads' `own` ranges.
  __device__ Extent<Position> extent(Extent<Position> own) { return block::extent(own, extents_); }

  /// The part of [0, 1] that is near the mean of the threads' `fraction`s: all of it if they are
  /// evenly spread, and otherwise what holds most of them.
  __device__ Extent<float> core(float fraction) {
    // One reduce takes both sums, each in half a word.
    constexpr float steps = 1024;
    const auto step = static_cast<unsigned long long>(__saturatef(fraction) * steps);
    const unsigned long long sums = combine(step * step << 32 | step, Plus{});
    const float mean = static_cast<float>(sums & ~0U) / (sample_size * steps);
    const float square = static_cast<float>(sums >> 32) / (sample_size * steps * steps);

    // An even spread reaches 1.73 standard deviations from its mean. The rest is for chance.
    const float reach = 1.85F * sqrtf(fmaxf(square - mean * mean, 0));
    return {__saturatef(mean - reach), __saturatef(mean + reach)};
  }

  /// How many digits are not 0 in all threads' `bits`.
  __device__ int digits_used(unsigned long long bits) {
    bits = combine(bits, [](auto a, auto b) { return a | b; });
    int digits = 0;
    for (int shift = 0; shift < 64; shift += digit_bits)
      digits += digit_of(bits, shift) != 0 ? 1 : 0;
    return digits;
  }

  /// How many different numbers the threads' `own` are.
  __device__ int distinct(unsigned long long own) {
    tally_.clear();
    return __syncthreads_count(tally_.add(own) == 0);
  }

  /// Estimates how many of all `items` keys share a key's `group`, on average. Two keys drawn at
  /// random *meet* in a group with a chance of that number over all the keys.
  ///
  /// An average can hide one large group. If one plainly comes near `capacity`, it returns `items`
  /// or more.
  __device__ float mean_group(unsigned long long group, float items, int capacity) {
    constexpr int pairs = sample_size * (sample_size - 1) / 2;
    constexpr float beyond_chance = 24;  // Of 256 even groups, each gets 4 of a sample.
    const float too_many = fmaxf(0.9F * capacity * sample_size / items, beyond_chance);
    tally_.clear();
    const int met = tally_.add(group);
    return items / pairs * combine(met < too_many ? met : pairs, Plus{});
  }

 private:
  // A reduce with its result in every thread. Between two, there must be a `__syncthreads()`.
  template <class T, class Op>
  __device__ T combine(T own, Op op) {
    own = warp::reduce(own, op);
    if (warp::lane() == 0) by_warp_[warp::index()] = own;
    __syncthreads();  // No thread may read a total before it is written.
    return warp::broadcast(warp::reduce(static_cast<T>(by_warp_[warp::lane()]), op), 0);
  }

  Tally tally_;
  block::ExtentStorage<Position, sample_size> extents_;
  unsigned long long by_warp_[sample_size / warp::size];
};

}  // namespace strata::agent
