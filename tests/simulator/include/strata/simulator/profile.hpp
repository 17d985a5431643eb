/// \file
/// Count what kernels do: for a launch, for a source line and for an SM.
#pragma once

#include <vector_types.h>

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

namespace strata::simulator {

/// A *request* is one access to memory by the lanes of a warp that reach it together.
struct Counters {
  std::uint64_t global_requests = 0;  ///< Loads from global memory, and stores to it.
  std::uint64_t load_sectors = 0;     ///< The 32-byte sectors that each of those loads touches.
  std::uint64_t store_sectors = 0;    ///< The same for stores.
  std::uint64_t bytes = 0;            ///< The bytes in those sectors that some lane asked for.
  std::uint64_t shared_requests = 0;  ///< Loads from shared memory, and stores to it.
  std::uint64_t bank_conflicts = 0;   ///< The extra passes that those take.
  std::uint64_t barriers = 0;         ///< Calls of `__syncthreads` and its forms, by a warp.
  std::uint64_t shuffles = 0;         ///< Shuffles, votes, matches and reductions, by a warp.
  std::uint64_t atomics = 0;          ///< Atomic updates, by a thread.
  /// A rough measure of time: a warp's runs of straight code, requests, sectors, bank conflicts and
  /// atomics. Unlike the others, it depends much on the compiler.
  std::uint64_t work = 0;

  Counters& operator+=(const Counters& other);             ///< Adds field by field.
  bool operator==(const Counters& other) const = default;  ///< Compares field by field.
};

/// What one line of source did.
struct LineCounters {
  std::string file;   ///< Its path.
  int line;           ///< From 1.
  Counters counters;  ///< Summed over the grid.
};

/// What one line did when it was reached through certain calls.
struct PathCounters {
  std::vector<std::string> places;  ///< As "file:line": the line itself, and then each call of it.
  Counters counters;                ///< Summed over the grid.
};

/// Where and when a block runs in the timeline, whose unit of time is one of work.
struct BlockRun {
  int sm;               ///< From 0.
  int slot;             ///< Which of that SM's places for a block it has.
  std::uint64_t work;   ///< What it does.
  std::uint64_t start;  ///< When it starts.
  std::uint64_t end;    ///< When it ends, having shared the SM equally with the other blocks there.
};

/// What one launch did.
struct LaunchProfile {
  std::string kernel;                  ///< Its name.
  dim3 grid;                           ///< Its blocks.
  dim3 block;                          ///< The threads of each.
  Counters total;                      ///< The sum of `lines`.
  std::vector<LineCounters> lines;     ///< By file and line.
  std::vector<PathCounters> paths;     ///< The same, by the calls that led there.
  std::vector<BlockRun> timeline;      ///< By block.
  std::vector<std::uint64_t> sm_work;  ///< By SM. Each is busy from time 0 until its work is done.
  /// By a warp's number in its block, summed over the grid.
  std::vector<std::uint64_t> warp_work;
};

/// Calls `launches`, and returns what each kernel did that this host thread ran meanwhile.
std::vector<LaunchProfile> profile(const std::function<void()>& launches);

/// Prints the table of counters and the timeline.
std::ostream& operator<<(std::ostream& out, const LaunchProfile& launch);

}  // namespace strata::simulator
