// The launch that is running.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <strata/simulator/launch.hpp>
#include <strata/simulator/schedule.hpp>

#include "checks/ordering.hpp"
#include "checks/races.hpp"

namespace strata::simulator {

class Block;
class Profiler;

inline std::uint64_t volume(dim3 shape) { return std::uint64_t{shape.x} * shape.y * shape.z; }

// The x, y and z of the `linear`-th element of `shape`.
inline uint3 coordinates(std::uint64_t linear, dim3 shape) {
  return {static_cast<unsigned>(linear % shape.x),
          static_cast<unsigned>(linear / shape.x % shape.y),
          static_cast<unsigned>(linear / shape.x / shape.y)};
}

std::string name_of(const Kernel& kernel);

// The dynamic shared memory that cudaFuncSetAttribute has allowed `kernel`, if it was called.
std::optional<size_t> opted_in_bytes(const Kernel& kernel);

// Whether any of the program was compiled to call the hooks.
inline bool is_instrumented = false;

struct Launch {
  const cudaLaunchConfig_t& config;
  const Kernel& kernel;
  Schedule schedule;
  bool checking;
  bool is_strict;
  Profiler* profiler = nullptr;

  std::vector<Block*> blocks = {};   // Those that have started, and not ended.
  std::uint64_t blocks_waiting = 0;  // Those that have yet to start.
  // The runs of straight code since a thread ended, or new memory was touched.
  std::uint64_t idle_steps = 0;
  std::uint64_t idle_limit = 0;

  std::vector<const Region*> passed_variables = {};
  Races races = {};
  Releases releases = {};
};

// Runs every block of a launch. One runs at a time, whichever host thread made it.
void run_grid(const cudaLaunchConfig_t& config, const Kernel& kernel);

}  // namespace strata::simulator
