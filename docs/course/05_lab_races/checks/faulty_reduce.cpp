#include "course/checks.hpp"

using namespace course;

void launch_part_sum(const int* in, int count, int* out);

COURSE_CASE(cost, int count) {
  std::vector<int> numbers = random_numbers(1024, 1, 99);
  const DeviceArray<int> in(numbers);
  const DeviceArray<int> out(1);
  numbers.resize(count);
  trying("block::reduce, in a block of 1024 with count = ", count, ", sums ", numbers, ".");
  const Cost cost([&] { launch_part_sum(in.data(), count, out.data()); });
  cost.expect_parallel(count);
  expect_equal("thread 0's result", sum_of(numbers), out.to_host()[0]);
}
