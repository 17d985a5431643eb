/// \file
/// Plan a scan, a select or a segmented reduce: arithmetic on plain values, with no GPU involved.
#pragma once

#include <strata/agent/stagger.cuh>
#include <strata/dispatch/plan.hpp>
#include <strata/dispatch/scan_shared_bytes.cuh>
#include <strata/plan.hpp>

namespace strata::dispatch {

/// What is to be scanned, selected from, or reduced in segments.
struct ScanProblem {
  const char* call;                    ///< The name to give in an error.
  ScanTypes types;                     ///< The algorithm, and the size of what it stages.
  std::uint64_t items;                 ///< How many items.
  Footprint memory = {};               ///< Where they lie.
  Offsets offsets = Offsets::dynamic;  ///< The offset types that there are kernels for.
  std::uint64_t segments = 0;          ///< For a segmented reduce, how many segments.
};

/// Where the tile states of a launch lie.
struct StatesPlan {
  size_t bytes = 0;          ///< How much they take.
  bool in_turnstile = true;  ///< If they do not fit there, they lie in data that is cleared first.
  size_t scratch_bytes = 0;  ///< What the context must have.
};

/// How segments will be shared among the blocks: whole, or along the merge path. The plan has
/// blocks for one of the two.
struct SegmentsPlan {
  int aligned_item;  ///< An item that is aligned for vectors, if any is.

  int whole_blocks;               ///< How many blocks take whole segments,
  std::uint64_t max_warp_items;   ///< leaving those up to this length to single warps,
  std::uint64_t max_block_items;  ///< and those over this
  int stretches;                  ///< to this many more blocks,
  std::uint64_t stretch_items;    ///< which each watch this many items,
  int first_stretch_block;        ///< and begin here in the grid.
  unsigned early_bytes;           ///< How much of the input is fetched while the offsets load,
  unsigned early_share;           ///< and how much of that by each of all those blocks.

  std::uint64_t steps;       ///< The length of the merge path.
  int shares;                ///< How many blocks walk it,
  std::uint64_t steps_each;  ///< and how far each.
};

/// How it will be done.
struct ScanPlan {
  int offset_bits;                      ///< 32 or 64.
  agent::Tiling<std::uint64_t> tiling;  ///< For a scan or select: how the input is cut,
  int items_per_thread;                 ///< what a thread takes of a whole tile,
  agent::Stagger stagger;               ///< when the first blocks start,
  int tiles_ahead;                      ///< and how far ahead to prefetch.
  SegmentsPlan segments;                ///< For a segmented reduce.
  Launch launch;                        ///< A grid of 0 if there is nothing to do.
  StatesPlan states;                    ///< Where the blocks publish their totals.
};

/// Plans `problem` for `gpu` under `policy`.
ScanPlan plan_scan(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem);

/// The part of `plan_scan` that is particular to segments.
SegmentsPlan plan_segments(const Gpu& gpu, const ScanPolicy& policy, const ScanProblem& problem);

/// Says in words what `plan_scan` decides and why. The arguments are as for `describe_reduce`.
Plan describe_scan(const Gpu& gpu, int architecture, const ScanPolicy& chosen, Place place,
                   const ScanProblem& problem);

}  // namespace strata::dispatch
