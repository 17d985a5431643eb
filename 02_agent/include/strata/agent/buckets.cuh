/// \file
/// Cut a range of keys into *buckets*, numbered in order by a few digits. An earlier key never has
/// a later bucket, and a key outside the range has the first or the last.
#pragma once

#include <strata/agent/float_buckets.cuh>
#include <strata/block/bit_length.cuh>

namespace strata::agent {

/// A bucket's number has at most this many digits.
inline constexpr int max_bucket_digits = 4;

/// The buckets of integers: the leading bits of a key's distance from the start of the range.
template <class Key>
class IntegerBuckets {
 public:
  using Position = typename RadixOrder<Key>::Bits;  ///< Where a key lies; it rises with the order.

  /// The range of a sample, of which this thread has `key`. The whole block calls it.
  __device__ static Extent<Position> range_of(Key key, RadixOrder<Key> order,
                                              SampleStorage<Position>& sample) {
    return sample.extent({order(key), order(key)});
  }

  /// How many digits give each key of `range` a bucket to itself, and leave as many to spare.
  __device__ static int digits_to_part(Extent<Position> range) {
    return bit_length(range.greatest - range.least) / digit_bits + 1;
  }

  /// Buckets of `digits` digits that cover `range`.
  __device__ IntegerBuckets(Extent<Position> range, int digits, RadixOrder<Key> order)
      : order_(order) {
    const Position span = range.greatest - range.least;
    shift_ = ::max(bit_length(span) - digits * digit_bits, 0);
    reach_ = all >> (8 * sizeof(Key) - digits * digit_bits - shift_);

    // The range is only that of a sample. Keys often fill a power of two; otherwise leave as much
    // room on either side.
    const bool fills_power = shift_ > 0 && (range.least ^ range.greatest) <= reach_;
    const Position centred = range.least - ::min(range.least, (reach_ - span) / 2);
    first_ = fills_power ? range.least & ~reach_ : ::min(centred, all - reach_);
  }

  /// The bucket of `key`: the leading bits of its distance into the range.
  __device__ unsigned operator()(Key key) const {
    return static_cast<unsigned>(::min(::max(order_(key), first_) - first_, reach_) >> shift_);
  }

  /// Whether a key can lie before the range that is covered,
  __device__ bool is_open_below() const { return first_ > 0; }
  /// and whether after it.
  __device__ bool is_open_above() const { return first_ < all - reach_; }

 private:
  static constexpr Position all = static_cast<Position>(-1);

  RadixOrder<Key> order_;
  int shift_;       // A bucket has 2^shift keys.
  Position first_;  // The first key that is covered,
  Position reach_;  // and how far the last is from it.
};

/// The buckets for `Key`.
template <class Key>
using Buckets =
    std::conditional_t<std::is_floating_point_v<Key>, FloatBuckets<Key>, IntegerBuckets<Key>>;

}  // namespace strata::agent
