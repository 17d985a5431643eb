#include "course/checks.hpp"

using namespace course;

void launch_scan(int threads, const Span* in, int count, Span before, Span* out, int* exists);
void launch_scan(const int* in, int* out);

constexpr int block_sizes[] = {1, 32, 33, 100, 256, 1024};

static Span up_to(int end) { return end > 0 ? Span{0, end} : no_item; }

static void try_spans(int threads, int count, int before) {
  const DeviceArray<Span> in(unit_spans(count, threads, before));
  const DeviceArray<Span> out(4 * threads);
  const DeviceArray<int> exists(3);
  trying("block::scan in a block of ", threads, ", with count = ", count,
         " and running = ", up_to(before), ". The values are ", unit_spans(count, 0, before), ".");
  run([&] { launch_scan(threads, in.data(), count, up_to(before), out.data(), exists.data()); });

  const std::vector<Span> all = out.to_host();
  const auto row = [&](int i, int length) {
    return std::vector(all.begin() + i * threads, all.begin() + i * threads + length);
  };
  std::vector<Span> sums(count + 1);
  for (int i = 0; i <= count; ++i) sums[i] = up_to(before + i);
  expect_equal("the threads' `inclusive`", std::vector(sums.begin() + 1, sums.end()),
               row(1, count));
  expect_equal("the threads' `exclusive`", std::vector(sums.begin(), sums.end() - 1),
               row(0, count));
  expect_equal("the threads' `total`", std::vector(threads, sums.back()), row(2, threads));
  expect_equal("the threads' `running`", std::vector(threads, sums.back()), row(3, threads));

  // A blank value that is said to exist looks like no item above.
  const std::vector<int> flags = exists.to_host();
  if (count > 0) expect_equal<int>("thread 0's `exclusive.exists`", before > 0, flags[0]);
  expect_equal<int>("thread 0's `total.exists`", before + count > 0, flags[1]);
  expect_equal<int>("thread 0's `running.exists`", before + count > 0, flags[2]);
}

COURSE_CASE(whole_block, int choice) { try_spans(block_sizes[choice], block_sizes[choice], 0); }

COURSE_CASE(some_threads, int count) {
  for (const int before : {0, 5})
    try_spans(count <= 100 ? 100 : count <= 256 ? 256 : 1024, count, before);
}

COURSE_CASE(cost, int threads) {
  const int warps = threads / 32;
  std::vector<int> numbers = random_numbers(threads, 1, 99);
  const DeviceArray<int> in(numbers);
  const DeviceArray<int> out(4 * threads);
  trying("block::scan sums ", numbers, ".");
  const Cost cost([&] { launch_scan(in.data(), out.data()); });
  cost.expect_parallel(2 * threads);

  std::partial_sum(numbers.begin(), numbers.end(), numbers.begin());
  const std::vector<int> all = out.to_host();
  expect_equal("the threads' `inclusive`", numbers, std::vector(&all[threads], &all[2 * threads]));
  cost.expect_at_most(
      Counter::barriers, warps,
      "If every warp combines the totals for itself, none has to wait for the answer.");
  cost.expect_at_most(Counter::shuffles, 16 * warps,
                      "`warp::inclusive_scan` takes 5, and `warp::scan` 7.");
  cost.expect_at_most(Counter::shared_requests, 9 * warps,
                      "One pass over the totals can give both results.");
}
