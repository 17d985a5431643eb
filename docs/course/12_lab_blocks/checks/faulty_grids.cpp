// The size of each case is a number of tiles.
#include "course/checks.hpp"

#ifdef STRATA_SIMULATOR
#include <strata/simulator/profile.hpp>
#endif

using namespace course;

void call_find_greatest(const int* values, int tiles, int* greatest);
void call_running_counts(const int* values, int tiles, int* scratch, int* counts);
void call_subtract_first(int* values, int tiles, int* scratch);

constexpr int threads = 1024;
constexpr int resident_blocks = 8;

// Each of these passes its launches to `run`.

template <class Run>
static void try_greatest(int tiles, Run run, int least = 1, int before = 0) {
  const std::vector<int> host = random_numbers(tiles * threads, least, least + 999'999);
  int expected = before;
  for (const int value : host) expected = value > expected ? value : expected;
  const DeviceArray<int> values(host);
  const DeviceArray<int> greatest(std::vector<int>{before});
  trying("find_greatest, with *greatest at ", before, ", of ", tiles, " tiles: ", host, ".");
  run([&] { call_find_greatest(values.data(), tiles, greatest.data()); });
  expect_equal("the greatest", expected, greatest.to_host()[0]);
}

template <class Run>
static void try_counts(int tiles, Run run) {
  const std::vector<int> host = random_numbers(tiles * threads, -9, 9);
  std::vector<int> expected(tiles);
  for (size_t i = 0; i < host.size(); ++i) expected[i / threads] += host[i] > 0 ? 1 : 0;
  std::partial_sum(expected.begin(), expected.end(), expected.begin());
  const DeviceArray<int> values(host);
  const DeviceArray<int> scratch(tiles + 2);
  const DeviceArray<int> counts(tiles);
  trying("running_counts of ", tiles, " tiles: ", host, ".");
  run([&] { call_running_counts(values.data(), tiles, scratch.data(), counts.data()); });
  expect_equal("the counts", expected, counts.to_host());
}

template <class Run>
static void try_subtract(int tiles, Run run) {
  std::vector<int> host = random_numbers(tiles * threads, 1, 99);
  const DeviceArray<int> values(host);
  const DeviceArray<int> scratch(tiles + 2);
  trying("subtract_first of ", tiles, " tiles: ", host, ".");
  run([&] { call_subtract_first(values.data(), tiles, scratch.data()); });
  for (size_t i = host.size(); i-- > 0;) host[i] -= host[0];
  expect_equal("the values", host, values.to_host());
}

// A single block has no fault between blocks, and leaves the rest of the GPU idle.
static void run_on_several_blocks(Action launches) {
#ifdef STRATA_SIMULATOR
  bool is_shared = false;
  for (const auto& launch : strata::simulator::profile([&] { run(launches); }))
    is_shared = is_shared || launch.timeline.size() > 1;
  expect(is_shared, "No launch has more than one block. Share the tiles among several.");
#else
  run(launches);
#endif
}

COURSE_CASE(find_greatest, int tiles) {
  under_every_schedule([&] { try_greatest(tiles, run); });
  try_greatest(tiles, run, -500'000, -500'000);
  try_greatest(tiles, run, -1'000'000, -1'000'000);
  try_greatest(tiles, run, 1, 2'000'000);
  if (tiles > resident_blocks) try_greatest(tiles, run_on_several_blocks);
}
COURSE_CASE(running_counts, int tiles) {
  under_every_schedule([&] { try_counts(tiles, run); });
  if (tiles > resident_blocks) try_counts(tiles, run_on_several_blocks);
}
COURSE_CASE(subtract_first, int tiles) {
  under_every_schedule([&] { try_subtract(tiles, run); });
  if (tiles > resident_blocks) try_subtract(tiles, run_on_several_blocks);
}

COURSE_CASE(cost, int tiles) {
  const auto run_within_budget = [&](Action launches) {
    const Cost cost(launches);
    cost.expect_parallel(tiles * threads / 2);
    cost.expect_at_most(Counter::atomics, 4 * tiles, "Let one thread speak for its block.");
  };
  try_greatest(tiles, run_within_budget);
  try_counts(tiles, run_within_budget);
  try_subtract(tiles, run_within_budget);
}
