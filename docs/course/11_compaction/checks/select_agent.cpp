#include <strata/context.hpp>

#include "course/checks.hpp"

using namespace course;

void call_partition(strata::Context& context, const int* in, int n, int* kept, int* rejected,
                    int* count, int* calls);
void call_unique(strata::Context& context, int* items, int n, int* count);

// A partition's arrays, and what they should come to hold.
struct Partition {
  explicit Partition(const std::vector<int>& items)
      : n(static_cast<int>(items.size())), in(items), kept(n), rejected(n) {
    trying("strata::partition, in tiles of up to 256, keeps those below 50 of ", items, ".");
    for (const int item : items) (item < 50 ? small : large).push_back(item);
  }
  void call(strata::Context& context, int* calls = nullptr) const {
    call_partition(context, in.data(), n, kept.data(), rejected.data(), count.data(), calls);
  }
  void compare() {
    expect_equal("the count", static_cast<int>(small.size()), count.to_host()[0]);
    small.resize(n);
    large.resize(n);
    expect_equal("the kept items", small, kept.to_host());
    expect_equal("the rejected items", large, rejected.to_host());
  }

  int n;
  DeviceArray<int> in;
  DeviceArray<int> kept;
  DeviceArray<int> rejected;
  DeviceArray<int> count{1};
  std::vector<int> small;
  std::vector<int> large;
};

COURSE_CASE(partition, int n) {
  strata::Context context;
  under_every_schedule([&] {
    Partition job(random_numbers(n, 1, 99));
    const DeviceArray<int> calls(1);
    run([&] { job.call(context, calls.data()); });
    job.compare();
    expect_equal("the calls of `rule`, which must be one an item", n, calls.to_host()[0]);
  });
}

COURSE_CASE(unique, int n) {
  strata::Context context;
  under_every_schedule([&] {
    const std::vector<int> host = random_numbers(n, 1, 3);
    std::vector<int> expected;
    for (const int item : host) {
      if (expected.empty() || expected.back() != item) expected.push_back(item);
    }
    const DeviceArray<int> items(host);
    const DeviceArray<int> count(1);
    trying("strata::unique, in place and in tiles of up to 256, of ", host, ".");
    run([&] { call_unique(context, items.data(), n, count.data()); });
    expect_equal("the count", static_cast<int>(expected.size()), count.to_host()[0]);
    std::vector<int> actual = items.to_host();
    actual.resize(expected.size());
    expect_equal("the items", expected, actual);
  });
}

COURSE_CASE(cost, int n) {
  const int tiles = n / 256;
  strata::Context context;
  Partition job(random_numbers(n, 1, 99));
  const Cost cost([&] { job.call(context); });
  cost.expect_parallel(n);
  job.compare();
  cost.expect_at_most(Counter::atomics, tiles, "A block needs one, to take its turn.");
  cost.expect_at_most(Counter::barriers, 2 * 6 * tiles,
                      "One scan gives the places of both kinds of item.");
}
