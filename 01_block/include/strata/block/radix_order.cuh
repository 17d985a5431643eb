/// \file
/// A radix sort knows only unsigned integers. This gives every other number one that sorts as it
/// should.
#pragma once

#include <strata/block/array.cuh>
#include <strata/block/short_floats.cuh>

namespace strata {

/// How many bits of its fraction a float keeps; 0 for any other type.
template <class Key>
inline constexpr int fraction_bits = std::is_same_v<Key, double>          ? 52
                                     : std::is_same_v<Key, float>         ? 23
                                     : std::is_same_v<Key, __half>        ? 10
                                     : std::is_same_v<Key, __nv_bfloat16> ? 7
                                                                          : 0;

/// What a radix sort can take as a key: an integer or a float, of up to 64 bits.
template <class Key>
concept RadixKey = (std::is_integral_v<Key> || fraction_bits<Key> > 0) && sizeof(Key) <= 8;

/// Maps each key to an unsigned integer of its width, so that an earlier key has a smaller one.
/// Both zeros get the same, and every NaN the largest. So for those keys it cannot be undone.
template <RadixKey Key>
class RadixOrder {
 public:
  /// The unsigned integer.
  using Bits =
      std::conditional_t<(sizeof(Key) <= 2),
                         std::conditional_t<sizeof(Key) == 1, unsigned char, unsigned short>,
                         std::conditional_t<sizeof(Key) == 4, unsigned, unsigned long long>>;

  /// From least to greatest, or if `descending` the other way. NaNs come last in both.
  __host__ __device__ explicit constexpr RadixOrder(bool descending = false)
      : flip_(descending ? all : 0) {}

  /// The integer for `key`. It comes by value: from memory, `memcpy` would read it byte by byte.
  __host__ __device__ Bits operator()(Key key) const {
    Bits bits;
    memcpy(&bits, &key, sizeof(Bits));
    if constexpr (fraction_bits<Key> == 0) {
      // With its sign bit flipped, a signed integer counts up from its lowest value.
      return bits ^ (std::is_signed_v<Key> ? sign : 0) ^ flip_;
    } else {
      // A float is a sign and a magnitude, and magnitudes compare as integers do.
      constexpr Bits infinity = sign - (Bits{1} << fraction_bits<Key>);
      const Bits magnitude = bits & (sign - 1);
      if (magnitude > infinity) return all;
      return ((bits ^ flip_) & sign) != 0 ? sign - magnitude : sign + magnitude;
    }
  }

  /// Whether each integer from `least` to `greatest` belongs to only one key.
  __host__ __device__ static bool can_undo(Bits least, Bits greatest) {
    return fraction_bits<Key> == 0 || greatest < sign || (sign < least && greatest < all);
  }

  /// The key for one of those.
  __host__ __device__ Key undo(Bits bits) const {
    if constexpr (fraction_bits<Key> == 0) {
      bits ^= (std::is_signed_v<Key> ? sign : 0) ^ flip_;
    } else {
      bits = (bits < sign ? (sign - bits) | sign : bits - sign) ^ (flip_ & sign);
    }
    Key key;
    memcpy(static_cast<void*>(&key), &bits, sizeof(Bits));
    return key;
  }

  /// Whether greater keys come first.
  __host__ __device__ bool is_descending() const { return flip_ != 0; }

 private:
  static constexpr Bits all = static_cast<Bits>(-1);
  static constexpr Bits sign = all / 2 + 1;

  Bits flip_;
};

/// A radix sort takes the bits this many at a time, as one *digit*,
inline constexpr int digit_bits = 8;
/// which has this many values.
inline constexpr int digit_values = 1 << digit_bits;

/// A thread of a `block::ColumnRank` takes its keys this many at a time.
inline constexpr int quad = 4;

/// The digit of `bits` that starts at bit `shift`, a multiple of 8.
template <class Bits>
__host__ __device__ int digit_of(Bits bits, int shift) {
#ifdef __CUDA_ARCH__
  // One instruction picks a byte of a word.
  if constexpr (sizeof(Bits) <= 4)
    return static_cast<int>(__byte_perm(bits, 0, 0x4440 + shift / 8));
#endif
  return static_cast<int>(bits >> shift & (digit_values - 1));
}

}  // namespace strata
