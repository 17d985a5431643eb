#include <algorithm>
#include <limits>
#include <string>

#include <strata/dispatch/plan.hpp>
#include <strata/error.hpp>

namespace strata::dispatch {

// An SM's largest shared memory, less the KiB that CUDA keeps for each block from sm_80 on.
int shared_bytes_limit(int architecture) {
  if (architecture < 80) return 64 << 10;
  if (architecture == 80 || architecture == 87) return 163 << 10;
  return architecture >= 90 && architecture < 120 ? 227 << 10 : 99 << 10;
}

void check_shared_bytes(const char* call, const Gpu& gpu, int shared_bytes) {
  if (shared_bytes <= shared_bytes_limit(gpu.architecture)) return;
  throw Error(call, "the policy needs more shared memory than this GPU has",
              "Give it smaller numbers");
}

int checked_grid(const char* call, std::uint64_t items, std::uint64_t tiles) {
  if (tiles < std::numeric_limits<int>::max()) return static_cast<int>(tiles);
  throw Error(
      call,
      "the count is " + std::to_string(items) + ", which is more tiles than a grid has blocks",
      "Make several calls, each on a part of the input");
}

int resident_grid(const Gpu& gpu, int blocks_per_sm, std::uint64_t pieces) {
  return static_cast<int>(std::min<std::uint64_t>(pieces, gpu.sm_count * blocks_per_sm));
}

// Code for an older GPU may have come with no PTX. This one then runs PTX that is older still, and
// whose kernels may not know how to wait.
bool can_start_early(const Gpu& gpu, int architecture) {
  return gpu.architecture >= 90 && architecture >= gpu.architecture;
}

int choose_offset_bits(Offsets compiled, std::uint64_t items, const char* call) {
  constexpr std::uint64_t limit = std::numeric_limits<std::uint32_t>::max();
  if (compiled == Offsets::only_32_bit && items > limit) {
    throw Error(call,
                "the count is " + std::to_string(items) +
                    ", but this file is compiled for 32-bit offsets only, which count to " +
                    std::to_string(limit),
                "Set STRATA_OFFSET_TYPE to dynamic or 64 in CMake, or define "
                "STRATA_FORCE_64_BIT_OFFSET in place of STRATA_FORCE_32_BIT_OFFSET");
  }
  return compiled == Offsets::only_64_bit || items > limit ? 64 : 32;
}

int aligning_first_tile(std::uintptr_t address, int item_bytes, int tile_items) {
  // Vector loads need 16 bytes of alignment, and a warp's loads touch fewest cache lines with 128.
  constexpr std::uintptr_t line_bytes = 128;
  const auto alignment_after = [&](int items) {
    const std::uintptr_t bits =
        (address + static_cast<std::uintptr_t>(items) * item_bytes) | line_bytes;
    return bits & -bits;
  };

  int best = 0;
  const int longest = std::min(tile_items, static_cast<int>(line_bytes));
  for (int items = 1; items < longest && alignment_after(best) < line_bytes; ++items) {
    if (alignment_after(items) > alignment_after(best)) best = items;
  }
  return best == 0 ? tile_items : best;
}

}  // namespace strata::dispatch
