#include "course/checks.hpp"

using namespace course;

void launch_rank(int threads, const int* digits, int count, int* ranks, int* firsts, int* counts);

// Passes its launch to `run`. The digits are the greatest `values` of the 256.
template <class Run>
static void try_ranks(int threads, int count, int values, Run run) {
  const int filled = (count + 3) / 4 * 4;
  const std::vector<int> host = random_numbers(filled, 256 - values, 255);
  std::vector<int> expected_counts(256);
  for (const int digit : host) ++expected_counts[digit];
  std::vector<int> expected_firsts(256);
  std::exclusive_scan(expected_counts.begin(), expected_counts.end(), expected_firsts.begin(), 0);
  std::vector<int> next = expected_firsts;
  std::vector<int> expected(filled);
  for (int i = 0; i < filled; ++i) expected[i] = next[host[i]]++;

  const DeviceArray<int> digits(host);
  const DeviceArray<int> ranks(filled);
  const DeviceArray<int> firsts(256);
  const DeviceArray<int> counts(256);
  trying("ColumnRank, with ", threads, " threads of 12 items. The tile has ", count,
         ", and with the rest of their last quad the digits are ", host, ".");
  run([&] {
    launch_rank(threads, digits.data(), count, ranks.data(), firsts.data(), counts.data());
  });
  expect_equal("the count of each digit", expected_counts, counts.to_host());
  expect_equal("the first rank of each digit", expected_firsts, firsts.to_host());
  expect_equal("the ranks", expected, ranks.to_host());
}

COURSE_CASE(whole_tile, int values) {
  for (const int threads : {256, 416}) try_ranks(threads, 12 * threads, values, run);
}

COURSE_CASE(short_tile, int count) {
  for (const int values : {3, 256}) try_ranks(288, count, values, run);
}

COURSE_CASE(cost, int count) {
  constexpr int warps = 9;
  try_ranks(32 * warps, count, 256, [&](Action launch) {
    const Cost cost(launch);
    cost.expect_parallel(2 * count);
    cost.expect_at_most(Counter::barriers, (warps + 7) * warps,
                        "One barrier is enough for each warp's turn.");
    cost.expect_at_most(Counter::bank_conflicts, 200,
                        "Neighbouring threads should not be at the same place of their rows.");
  });
}
