#include <strata/explain.hpp>

#include "haystacks.hpp"

void call_find(strata::Context& context, const int* in, std::uint64_t n, Found* out);
void call_find(strata::Context& context, std::int64_t first, std::uint64_t n, Found* out);

COURSE_CASE(plans, std::int64_t n) {
  for (const strata::Gpu& gpu : {strata::gpus::t4, strata::gpus::h100}) {
    trying("explain, for an ", gpu.name, ", of a find among ", n, " items.");
    const strata::Plan plan = strata::explain(
        gpu, [&](strata::Context& context) { call_find(context, nullptr, n, nullptr); });
    expect(plan.calls.size() == 1, "The plan has no call. Is there a Call, and does it report?");
    expect_equal("offset_bits", n > UINT32_MAX ? 64 : 32, plan.calls[0].offset_bits);
    expect_equal<size_t>("the number of launches", n == 0 ? 1 : 2, plan.launches.size());
    if (n == 0) continue;
    const std::int64_t tiles = (n + 1023) / 1024;
    expect_equal<std::int64_t>("the grid", tiles < 4 * gpu.sm_count ? tiles : 4 * gpu.sm_count,
                               plan.launches[1].grid);
    expect_equal("the block", 256, plan.launches[1].block);
  }
}

COURSE_CASE(results, int n) {
  strata::Context context;
  for (const int first : places_in(n)) {
    const DeviceArray<int> in(haystack(n, first));
    const DeviceArray<Found> out(std::vector<Found>{n == 0 ? 7U : 0U});
    trying("dispatch::find_if of ", described(n, first), ".");
    run([&] { call_find(context, in.data(), n, out.data()); });
    expect_equal<Found>("*out", first, out.to_host()[0]);
  }
}

COURSE_CASE(stops_early, int n) {
  constexpr int first = 16 * 1024 + 1000;
  strata::Context context;
  const DeviceArray<int> in(haystack(n, first));
  const DeviceArray<Found> out(1);
  trying("dispatch::find_if of ", described(n, first), ".");
  const Cost cost([&] { call_find(context, in.data(), n, out.data()); });
  expect_equal<Found>("*out", first, out.to_host()[0]);
  cost.expect_at_most(Counter::load_sectors, 2 * first / 8,
                      "The blocks should move through the input together.");
  cost.expect_parallel(first / 2);

  trying("dispatch::find_if of 2^33 computed items, which all match from ", first,
         " on. With strided shares, no block reads 2^24 items past that.");
  under_every_schedule([&] {
    run([&] { call_find(context, first, 1ULL << 33, out.data()); });
    expect_equal<Found>("*out", first, out.to_host()[0]);
  });
}
