#include "course/checks.hpp"

using namespace course;

void launch_count_bytes(const signed char* text, int n, int* counts);
void launch_add_bytes(const unsigned char* bytes, int n, unsigned* sum);
void launch_reverse_tiles(unsigned char* bytes, int n);

COURSE_CASE(count_bytes, int n) {
  const auto bytes = random_numbers<signed char>(n, -128, 127);
  std::vector<int> expected(256);
  for (const signed char byte : bytes) ++expected[byte & 0xff];
  const DeviceArray<signed char> in(bytes);
  const DeviceArray<int> counts(256);
  trying("count_bytes with n = ", n, ", of ", bytes, ".");
  Cost([&] { launch_count_bytes(in.data(), n, counts.data()); }).expect_parallel(100 + n / 2);
  expect_equal("the counts", expected, counts.to_host());
}

static void try_add_bytes(int n, int skipped, bool has_budget) {
  const auto bytes = random_numbers<unsigned char>(skipped + n, 1, 255);
  const DeviceArray<unsigned char> in(bytes);
  const DeviceArray<unsigned> sum(1);
  trying("add_bytes of ", n, " bytes that start ", skipped, " bytes into an array.");
  const Cost cost([&] { launch_add_bytes(in.data() + skipped, n, sum.data()); });
  if (n > 8192) cost.expect_parallel(n / 16);
  expect_equal("the sum", std::accumulate(bytes.begin() + skipped, bytes.end(), 0U),
               sum.to_host()[0]);
  if (!has_budget) return;
  cost.expect_at_most(Counter::global_requests, n / 512 + 32,
                      "Only the two ends need to go byte by byte.");
  cost.expect_at_most(Counter::bytes, n, "The bytes before and after these are not yours to read.");
}

COURSE_CASE(add_bytes, int n) {
  for (const int skipped : {0, 1, 15}) try_add_bytes(n, skipped, false);
}

COURSE_CASE(cost, int n) {
  for (const int skipped : {0, 5}) try_add_bytes(n, skipped, true);
}

COURSE_CASE(reverse_tiles, int n) {
  const auto bytes = random_numbers<unsigned char>(n, 1, 99);
  std::vector<unsigned char> expected(n);
  for (int i = 0; i < n; ++i) {
    const int begin = i / 128 * 128;
    expected[i] = bytes[(begin + 128 < n ? begin + 128 : n) - 1 - (i - begin)];
  }
  const DeviceArray<unsigned char> in(bytes);
  trying("reverse_tiles with n = ", n, ", of ", bytes, ".");
  Cost([&] { launch_reverse_tiles(in.data(), n); }).expect_parallel(32 + n / 2);
  expect_equal("the bytes", expected, in.to_host());
}
