/// \file
/// The buckets of floats go by value. By bits they would be very uneven: half of all numbers below
/// 1 have one exponent.
#pragma once

#include <strata/agent/sample.cuh>

namespace strata::agent {

/// Where the floats of a sample lie.
template <class Key>
struct FloatRange {
  Extent<Key> all;   ///< All that are finite,
  Extent<Key> core;  ///< and most of them.
};

/// A third of the buckets are spread over the whole range, and the others over its core. So a bell
/// curve fills them more evenly, which takes a fifth off a sort of 2^28 normal floats.
template <class Key>
class FloatBuckets {
 public:
  using Position = Key;  ///< Where a key lies; it rises with the order.

  /// The range of a sample, of which this thread has `key`. The whole block calls it.
  __device__ static FloatRange<Key> range_of(Key key, RadixOrder<Key> order,
                                             SampleStorage<Key>& sample) {
    const Key infinity = __int_as_float(0x7f800000);  // NVRTC has no <limits>.
    const Key own = order.is_descending() ? -key : key;
    const auto all =
        sample.extent(isfinite(key) ? Extent<Key>{own, own} : Extent<Key>{infinity, -infinity});
    const Key span = all.greatest - all.least;
    const Extent<float> core = sample.core(static_cast<float>((own - all.least) / span));
    return {all, {all.least + span * core.least, all.least + span * core.greatest}};
  }

  /// Floats never get a bucket each.
  __device__ static int digits_to_part(FloatRange<Key> /*range*/) { return sizeof(Key); }

  /// Buckets of `digits` digits that cover `range` and a little more. A `float` has at most 3.
  __device__ FloatBuckets(FloatRange<Key> range, int digits, RadixOrder<Key> order)
      : last_(~0U >> (32 - digits * digit_bits)) {
    const unsigned third = last_ / 3;
    third_ = static_cast<Key>(third);

    // The longer a tail is in the sample, the further it will reach in all the keys.
    const auto [all, core] = range;
    const Key margin = (all.greatest - all.least) / 64;
    core_ = {core.least - margin, core.greatest + margin, order};
    all_ = {all.least - margin - (core.least - all.least) / 2,
            all.greatest + margin + (all.greatest - core.greatest) / 2, order};
  }

  /// The bucket of `key`. Rounding never turns two keys round, so this keeps the order even if a
  /// scale has overflowed.
  __device__ unsigned operator()(Key key) const {
    return last_ - static_cast<unsigned>((2 * core_.after(key) + all_.after(key)) * third_);
  }

  /// A key can always lie before the range that is covered,
  __device__ bool is_open_below() const { return true; }
  /// or after it.
  __device__ bool is_open_above() const { return true; }

 private:
  struct Ramp {
    Ramp() = default;
    __device__ Ramp(Key from, Key to, RadixOrder<Key> order)
        : end(order.is_descending() ? -to : to),
          scale((order.is_descending() ? -1 : 1) / fabs(to - from)) {}

    // How much of it lies after `key`, from 0 to 1. For a NaN, `fmax` gives 0.
    __device__ Key after(Key key) const {
      return fmin(fmax(up_to_end(key) * scale, Key{0}), Key{1});
    }

    // The compiler would fuse a plain minus with a product that an iterator has just made. A key
    // could then be counted in one bucket and, once stored and so rounded, be moved to another.
    __device__ float up_to_end(float key) const { return __fsub_rn(end, key); }
    __device__ double up_to_end(double key) const { return __dsub_rn(end, key); }

    Key end;
    Key scale;  // One over its length.
  };

  unsigned last_;  // The number of the last bucket,
  Key third_;      // and a third of that, which is whole.
  Ramp core_;
  Ramp all_;
};

}  // namespace strata::agent
