/// \file
/// Start the first blocks of a single pass one after another.
///
/// If they all load at once, they share the memory's bandwidth and all get their tiles late. Then
/// they all look back while the memory idles. Started at the pace at which tiles can arrive, early
/// ones look back and write while later ones load. That takes up to 12% off an input of 8 to 128
/// MB.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// When each block may start to load. Only the speed depends on it.
struct Stagger {
  unsigned at_once = 0;      ///< This many tiles keep the memory busy, and do not wait.
  unsigned wave = 0;         ///< Blocks past this many start only as others end, so need not wait.
  unsigned tile_cycles = 0;  ///< Those between start this far apart.

  /// Waits until it is time for the tile at `index`.
  __device__ void wait([[maybe_unused]] unsigned index) const {
#ifdef __CUDA_ARCH__
    if (index <= at_once || index >= wave) return;
    // One long sleep would overshoot, by up to its length.
    const long long end = clock64() + (index - at_once) * tile_cycles;
    while (clock64() < end) __nanosleep(50);
#endif
  }
};

}  // namespace strata::agent
