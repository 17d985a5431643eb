// Run a grid: start blocks while there is room, and let the schedule say which one runs next.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <memory>
#include <mutex>
#include <numeric>
#include <random>
#include <utility>

#include <strata/simulator/checks.hpp>

#include "checks/access.hpp"
#include "execution/block.hpp"
#include "execution/seat.hpp"
#include "profile/profiler.hpp"
#include "runtime/device.hpp"
#include "settings.hpp"

namespace strata::simulator {
namespace {

// At first, a block runs for at most this many turns of each of its threads before another may.
// That grows by one after each so many slices, since a long launch is far quicker a block at a
// time.
constexpr std::uint64_t first_max_slice = 8;
constexpr std::uint64_t slices_a_growth = 16;
constexpr std::uint64_t last_max_slice = 512;
// Under the biased orders, one slice in this many goes to a block drawn fairly, so that a kernel
// that waits for the unlucky block still ends.
constexpr int fair_slice_period = 256;

// A launch that gets nowhere for this many steps, which take a second or two, is taken for endless.
constexpr std::uint64_t endless_steps = std::uint64_t{1} << 29;
// Well before that, the oldest block is favoured: if it is only slow, its end is progress.
constexpr std::uint64_t slow_steps = endless_steps / 16;
// What a switch of seats costs, roughly.
constexpr std::uint64_t steps_a_slice = 4096;

Seat& seat(size_t number) {
  static auto& seats = *new std::deque<Seat>;
  while (seats.size() <= number) seats.emplace_back().run(SharedMemory::spoil_all);
  return seats[number];
}

class Grid {
 public:
  explicit Grid(Launch& launch)
      : launch_(launch), order_(launch.schedule.order), random_(launch.schedule.seed) {
    // Blocks wait in the order in which they will start, the next one at the back.
    waiting_.resize(volume(launch.config.gridDim));
    std::iota(waiting_.rbegin(), waiting_.rend(), 0);
    if (order_ == Order::reverse) std::ranges::reverse(waiting_);
    if (order_ == Order::random) std::ranges::shuffle(waiting_, random_);

    free_seats_.resize(order_ == Order::one_resident ? 1
                                                     : sm_count * resident_blocks(launch.config));
    std::iota(free_seats_.rbegin(), free_seats_.rend(), 0);
  }

  void run() {
    built_ins.grid_shape = launch_.config.gridDim;
    built_ins.block_shape = launch_.config.blockDim;
    for (seat_blocks(); !resident_.empty(); seat_blocks()) {
      const auto chosen = resident_.begin() + choose();
      seat(chosen->seat).run([&] { run_slice(*chosen); });
      if (chosen->block != nullptr) continue;
      free_seats_.push_back(chosen->seat);
      resident_.erase(chosen);
    }
  }

 private:
  struct Resident {
    std::uint64_t number;
    size_t seat;
    std::unique_ptr<Block> block;  // From its first slice to its last.
  };

  void seat_blocks() {
    while (!waiting_.empty() && !free_seats_.empty()) {
      resident_.push_back({waiting_.back(), free_seats_.back(), nullptr});
      waiting_.pop_back();
      free_seats_.pop_back();
    }
    launch_.blocks_waiting = waiting_.size();
  }

  void run_slice(Resident& resident) {
    std::unique_ptr<Block>& block = resident.block;
    if (block == nullptr) block = std::make_unique<Block>(launch_, resident.number, random_());
    launch_.idle_steps += steps_a_slice;
    const std::uint64_t max_slice =
        std::min(first_max_slice + slices_ / slices_a_growth, last_max_slice);
    block->run(1 + static_cast<int>(random_() % (max_slice * block->threads.size())));
    if (block->has_ended()) block = nullptr;
  }

  // Which resident block runs next. They stand in the order in which they started.
  int choose() {
    awake_.clear();
    for (int i = 0; i < static_cast<int>(resident_.size()); ++i) {
      if (resident_[i].block == nullptr || !resident_[i].block->is_asleep()) awake_.push_back(i);
    }
    const auto one_of = [&](size_t n) { return static_cast<int>(random_() % n); };
    if (awake_.empty() || ++slices_ % fair_slice_period == 0) return one_of(resident_.size());
    const bool oldest_first = order_ == Order::reverse || launch_.idle_steps > slow_steps;
    if (awake_.size() == 1 || oldest_first) return awake_[0];
    const int starved = order_ == Order::starved && resident_[awake_[0]].number == 0 ? 1 : 0;
    return awake_[starved + one_of(awake_.size() - starved)];
  }

  Launch& launch_;
  Order order_;
  std::mt19937_64 random_;
  std::uint64_t slices_ = 0;
  std::vector<std::uint64_t> waiting_;
  std::vector<size_t> free_seats_;
  std::vector<Resident> resident_;
  std::vector<int> awake_;
};

}  // namespace

void run_grid(const cudaLaunchConfig_t& config, const Kernel& kernel) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);

  Launch launch{config, kernel, schedule(), checks() && is_instrumented, is_strict()};
  static bool announced = false;
  if (!std::exchange(announced, true)) {
    std::fprintf(
        stderr, "strata: kernels run on the simulator (schedule %s, seed %llu, checks %s)\n",
        name_of(launch.schedule.order), static_cast<unsigned long long>(launch.schedule.seed),
        launch.checking ? "on" : "off");
  }
  const bool has_limit = launch.checking && settings().patience < UINT64_MAX / endless_steps;
  launch.idle_limit = has_limit ? endless_steps * settings().patience : UINT64_MAX;

  launch.passed_variables = variables_passed_to(kernel);
  const std::unique_ptr<Profiler> profiler = Profiler::start_if_wanted(launch);
  launch.profiler = profiler.get();
  Grid(launch).run();
  launch.races.finish();
  if (profiler) profiler->finish();
}

}  // namespace strata::simulator
