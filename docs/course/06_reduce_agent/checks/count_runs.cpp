#include <climits>

#include "course/checks.hpp"

using namespace course;

void launch_runs(int blocks, const int* in, unsigned n, int first_tile_items, bool is_strided,
                 int* counts);

static int runs_in(const std::vector<int>& items) {
  int runs = 1;
  for (size_t i = 1; i < items.size(); ++i) runs += items[i] != items[i - 1] ? 1 : 0;
  return runs;
}

static void try_runs(int blocks, int n, int first_tile_items, bool is_strided) {
  // No value is free to stand for "nothing before the first item".
  constexpr int ranges[][2] = {
      {0, 0}, {0, 1}, {0, 9}, {-1, -1}, {INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}};
  for (const auto& [least, most] : ranges) {
    const std::vector<int> items = random_numbers(n, least, most);
    const DeviceArray<int> in(items);
    const DeviceArray<int> counts(blocks);
    trying("count_runs in a grid of ", blocks, ", with ", is_strided ? "strided" : "contiguous",
           " shares. The first tile has up to ", first_tile_items,
           " items, and the others 256.\nThe items are ", items, ".");
    run([&] { launch_runs(blocks, in.data(), n, first_tile_items, is_strided, counts.data()); });
    expect_equal("the sum of the blocks' counts", runs_in(items), sum_of(counts.to_host()));
  }
}

COURSE_CASE(one_block, int n) {
  for (const int first_tile_items : {256, 5}) try_runs(1, n, first_tile_items, false);
}

COURSE_CASE(many_blocks, int n) {
  for (const bool is_strided : {false, true}) try_runs(n > 512 ? 3 : 2, n, 256, is_strided);
}

COURSE_CASE(cost, int n) {
  const std::vector<int> items = random_numbers(n, 0, 1);
  const DeviceArray<int> in(items);
  const DeviceArray<int> counts(1);
  trying("count_runs in one block of 64 threads, of ", items, ".");
  const Cost cost([&] { launch_runs(1, in.data(), n, 256, false, counts.data()); });
  cost.expect_parallel(n / 2);
  expect_equal("the count", runs_in(items), counts.to_host()[0]);
  cost.expect_at_most(Counter::load_sectors, n / 8 * 13 / 10,
                      "Another lane has already loaded the item before yours.");
  cost.expect_at_most(Counter::barriers, 2, "The threads need to meet only after the last tile.");
  cost.expect_at_most(Counter::atomics, 0, "Count in a register, and reduce.");
}
