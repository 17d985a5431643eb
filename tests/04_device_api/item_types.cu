#include <strata/reduce.cuh>

#include "support.cuh"

using support::Bytes;

TEST_CASE_TEMPLATE("items of any size and alignment reduce, in order or not", T, Bytes<1>, Bytes<3>,
                   Bytes<6, 2>, Bytes<7>, Bytes<12, 4>, Bytes<16, 4>, Bytes<40, 8>, Bytes<60, 4>,
                   Bytes<128, 128>, Bytes<1024, 4>) {
  const int most = static_cast<int>(1'500'000 / sizeof(T));
  const std::vector<T> items = support::random_items<T>(most + 1);
  const strata::Buffer<T> in(items);
  strata::Buffer<T> out(1);
  strata::Context context;

  // The first item is the initial value, which also leaves the rest oddly aligned.
  for (const int n : {0, 1, 33, most / 7, most}) {
    INFO("n ", n);
    const auto expected = [&](auto op) {
      return std::accumulate(items.begin() + 1, items.begin() + 1 + n, items[0], op);
    };
    strata::reduce(context, in.data() + 1, n, out.data(), support::ComposeBytes{}, items[0]);
    CHECK(out.to_host()[0] == expected(support::ComposeBytes{}));
    strata::reduce(context, in.data() + 1, n, out.data(), strata::commutative(support::AddBytes{}),
                   items[0]);
    CHECK(out.to_host()[0] == expected(support::AddBytes{}));
  }
}
