#include "course/checks.hpp"

using namespace course;

void launch_expand(int block, const int* copies, int* out, int* totals);

constexpr int threads = 128;

// Expands, compares the results, and passes the cost and the total to `judge`.
template <class Judge>
static void try_expand(const std::vector<int>& counts, Judge judge) {
  const int block = static_cast<int>(counts.size());
  std::vector<int> expected;
  for (int t = 0; t < block; ++t) expected.insert(expected.end(), counts[t], 100 + t);
  const int total = sum_of(counts);

  const DeviceArray<int> copies(counts);
  const DeviceArray<int> out(total);
  const DeviceArray<int> totals(block);
  trying("expand in a block of ", block, ". Thread t has the value 100 + t, and the copies are ",
         counts, ".");
  const Cost cost([&] { launch_expand(block, copies.data(), out.data(), totals.data()); });
  judge(cost, total);
  expect_equal("what the threads return", std::vector(block, total), totals.to_host());
  expect_equal("out", expected, out.to_host());
}

COURSE_CASE(few_copies, int most) {
  try_expand(random_numbers(threads, 1, most), [&](const Cost& cost, int total) {
    if (most >= 20) cost.expect_parallel(total);
  });
  try_expand(random_numbers(96, 1, most), [](const Cost&, int) {});
}

COURSE_CASE(many_empty, int holders) {
  std::vector<int> counts(threads);
  for (int i = 0; i < holders; ++i) counts[random_number(0, threads - 1)] += 2;
  try_expand(counts, [](const Cost&, int) {});
}

// The check itself stores a word for each thread, and loads one.
COURSE_CASE(coalesced, int most) {
  try_expand(random_numbers(threads, 0, most), [](const Cost& cost, int total) {
    cost.expect_at_most(
        Counter::store_sectors, (total + threads) / 8 + 1,
        "Give neighbouring outputs to neighbouring lanes, from a multiple of 32 on.");
  });
}

COURSE_CASE(one_giant, int copies) {
  std::vector<int> counts = random_numbers(threads, 0, 1);
  counts[5] = copies;
  try_expand(counts, [](const Cost& cost, int total) {
    cost.expect_at_most(Counter::global_requests, (total + 2 * threads) / 32 + 1,
                        "Every store of a warp can write 32 outputs.");
    cost.expect_balance(Among::warps, 100, "Let every warp write its share of the outputs.");
  });
}
