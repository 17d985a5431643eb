#include "course/checks.hpp"

using namespace course;

void launch_window(int threads, Span* values);
void launch_window(int* values);

constexpr int block_sizes[] = {32, 64, 96, 1024};

static int start_of_window(int thread) { return thread < 31 ? 0 : thread - 31; }

COURSE_CASE(in_order, int choice) {
  const int threads = block_sizes[choice];
  std::vector<Span> expected(threads);
  for (int t = 0; t < threads; ++t) expected[t] = {start_of_window(t), t + 1};
  const DeviceArray<Span> values(unit_spans(threads));
  trying("window_reduce in a block of ", threads, ". Thread i has item i.");
  run([&] { launch_window(threads, values.data()); });
  expect_equal("the threads' results", expected, values.to_host());
}

COURSE_CASE(cost, int warps) {
  const int threads = 32 * warps;
  const std::vector<int> numbers = random_numbers(threads, 1, 99);
  std::vector<int> expected(threads);
  for (int t = 0; t < threads; ++t) {
    for (int i = start_of_window(t); i <= t; ++i) expected[t] += numbers[i];
  }
  const DeviceArray<int> values(numbers);
  trying("window_reduce sums ", numbers, ".");
  const Cost cost([&] { launch_window(values.data()); });
  cost.expect_parallel(2 * threads, Steps::requests);
  expect_equal("the threads' results", expected, values.to_host());
  cost.expect_at_most(Counter::shared_requests, 3 * warps,
                      "A window lies in at most two warps, so it can be made of two pieces.");
  cost.expect_at_most(Counter::shuffles, 12 * warps, "A scan in each direction takes 5.");
  cost.expect_at_most(Counter::barriers, warps, "The warps need to meet only once.");
}
