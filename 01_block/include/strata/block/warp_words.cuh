/// \file
/// Reduce one unsigned integer from each lane of a whole warp, with the result in all. From sm_80
/// on that is one instruction.
#pragma once

#include <strata/block/warp_reduce.cuh>

namespace strata::warp {

/// The sum of the lanes' values.
__device__ inline unsigned sum(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(mask(size), value);
#else
  return broadcast(reduce(value, Plus{}), 0);
#endif
}

/// The least of them.
__device__ inline unsigned least(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_min_sync(mask(size), value);
#else
  return broadcast(reduce(value, Minimum{}), 0);
#endif
}

/// The same for 64 bits: the least upper half, and the least lower half that goes with it.
template <class Wide>
  requires(sizeof(Wide) > 4)
__device__ Wide least(Wide value) {
  static_assert(std::is_unsigned_v<Wide> && sizeof(Wide) == 8,
                "strata: least takes an unsigned integer of up to 64 bits; reduce takes any type");
  const Wide upper = least(static_cast<unsigned>(value >> 32));
  return upper << 32 | least(value >> 32 == upper ? static_cast<unsigned>(value) : ~0U);
}

}  // namespace strata::warp
