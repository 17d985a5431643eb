// The calls that the book follows, explained for an H100. Nothing is launched, so no GPU is needed.
#include <iostream>

#include <strata/strata.cuh>

template <class Calls>
bool show(Calls calls) {
  const strata::Plan plan = strata::explain(strata::gpus::h100, calls);
  std::cout << plan << '\n';
  return !plan.launches.empty();
}

int main() {
  float* const floats = nullptr;
  unsigned* const keys = nullptr;
  unsigned* const needles = nullptr;
  unsigned* const out = nullptr;

  bool launches =
      show([&](strata::Context& ctx) { strata::reduce(ctx, floats, 1'000'000, floats); });
  launches &= show([&](strata::Context& ctx) { strata::inclusive_scan(ctx, keys, 1 << 28, out); });
  launches &= show([&](strata::Context& ctx) {
    // 2^28 random keys of 32 bits, sorted in place.
    strata::radix_sort(ctx, keys, 1 << 28, keys);
  });
  launches &= show([&](strata::Context& ctx) {
    // 2^24 needles, among 2^28 sorted keys.
    strata::lower_bound(ctx, keys, 1 << 28, needles, 1 << 24, out);
  });
  return launches ? 0 : 1;
}
