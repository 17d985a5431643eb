// The calls on items of type ITEM.
#include "calls.hpp"

#include <algorithm>
#include <numeric>

#include <strata/strata.cuh>

namespace contract {
namespace {

using strata::Context;
using T = ITEM;
using Items = std::vector<T>;
using enum Call::Kind;

const T* in(const Arrays& a) { return static_cast<const T*>(a.in); }
const T* sorted(const Arrays& a) { return static_cast<const T*>(a.sorted); }
T* out(const Arrays& a) { return static_cast<T*>(a.out); }
T* rest(const Arrays& a) { return static_cast<T*>(a.rest); }

// A copy of the input, since the output may take its place.
Items items(const Arrays& a) { return {in(a), in(a) + a.n}; }

// The halves of an item are a map x -> a x + b with a odd. Composing those does not commute.
struct Compose {
  __host__ __device__ T operator()(T left, T right) const {
    constexpr int half = 4 * sizeof(T);
    const std::uint64_t scale = (right >> half) | 1U;
    const std::uint64_t a = ((left >> half) | 1U) * scale;
    return static_cast<T>(a << half | ((left * scale + right) & ((std::uint64_t{1} << half) - 1)));
  }
};

// Many items tie, which shows whether a sort is stable.
struct Coarsely {
  __host__ __device__ bool operator()(T a, T b) const { return a / 8 < b / 8; }
};

// `result(item)`, counted.
template <auto result>
struct Counted {
  unsigned* tally;
  __device__ auto operator()(T item) const -> decltype(result(item)) {
    atomicAdd(tally, 1U);
    return result(item);
  }
};

__host__ __device__ T tripled(T item) { return static_cast<T>(3 * item + 1); }
__host__ __device__ bool is_odd(T item) { return item % 2 == 1; }

struct AddUp {
  unsigned* sum;
  __device__ void operator()(T item) const { atomicAdd(sum, static_cast<unsigned>(item)); }
};

constexpr T init = 77;

void expect_extreme(const Arrays& a, const T* extreme) {
  *out(a) = *extreme;
  *a.places = extreme - in(a);
}

void expect_kept(const Arrays& a, const Items& kept) {
  std::ranges::copy(kept, out(a));
  *a.places = kept.size();
}

Items those(const Arrays& a, bool odd) {
  Items some;
  std::copy_if(in(a), in(a) + a.n, std::back_inserter(some), [=](T x) { return is_odd(x) == odd; });
  return some;
}

void expect_segments(const Arrays& a, auto op) {
  for (std::int64_t s = 0; s < a.segments; ++s)
    out(a)[s] = std::accumulate(in(a) + a.offsets[s], in(a) + a.offsets[s + 1], init, op);
}

void expect_sorted(const Arrays& a, auto less, bool with_places) {
  const Items keys = items(a);
  std::vector<unsigned> order(a.n);
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, less, [&](unsigned i) { return keys[i]; });
  for (std::int64_t i = 0; i < a.n; ++i) out(a)[i] = keys[order[i]];
  if (with_places) std::ranges::copy(order, a.places);
}

void expect_bounds(const Arrays& a, auto is_before) {
  for (std::int64_t i = 0; i < a.n; ++i)
    a.places[i] = std::lower_bound(sorted(a), sorted(a) + a.keys, in(a)[i], is_before) - sorted(a);
}

void add(const char* name, Call::Kind kind, decltype(Call::enqueue) enqueue,
         decltype(Call::expect) expect) {
  all_calls.push_back({name, kind, sizeof(T), enqueue, expect});
}

void add_reduces() {
  add(
      "reduce", plain, [](Context& c, const Arrays& a) { strata::reduce(c, in(a), a.n, out(a)); },
      [](const Arrays& a) { *out(a) = std::accumulate(in(a), in(a) + a.n, T{0}); });
  add(
      "transform_reduce", plain,
      [](Context& c, const Arrays& a) {
        strata::transform_reduce(c, in(a), a.n, out(a), Compose{}, Counted<tripled>{a.tally}, init);
      },
      [](const Arrays& a) {
        *out(a) = std::accumulate(in(a), in(a) + a.n, init,
                                  [](T total, T x) { return Compose{}(total, tripled(x)); });
        *a.tally += a.n;
      });
  add(
      "min", needs_items, [](Context& c, const Arrays& a) { strata::min(c, in(a), a.n, out(a)); },
      [](const Arrays& a) { *out(a) = *std::min_element(in(a), in(a) + a.n); });
  add(
      "max", needs_items, [](Context& c, const Arrays& a) { strata::max(c, in(a), a.n, out(a)); },
      [](const Arrays& a) { *out(a) = *std::max_element(in(a), in(a) + a.n); });
  add(
      "argmin", needs_items,
      [](Context& c, const Arrays& a) { strata::argmin(c, in(a), a.n, out(a), a.places); },
      [](const Arrays& a) { expect_extreme(a, std::min_element(in(a), in(a) + a.n)); });
  add(
      "argmax", needs_items,
      [](Context& c, const Arrays& a) { strata::argmax(c, in(a), a.n, out(a), a.places); },
      [](const Arrays& a) { expect_extreme(a, std::max_element(in(a), in(a) + a.n)); });
}

void add_single_passes() {
  add(
      "inclusive_scan", in_place,
      [](Context& c, const Arrays& a) { strata::inclusive_scan(c, in(a), a.n, out(a)); },
      [](const Arrays& a) { std::partial_sum(in(a), in(a) + a.n, out(a)); });
  add(
      "exclusive_scan", in_place,
      [](Context& c, const Arrays& a) {
        strata::exclusive_scan(c, in(a), a.n, out(a), Compose{}, init);
      },
      [](const Arrays& a) {
        const Items copy = items(a);
        std::exclusive_scan(copy.begin(), copy.end(), out(a), init, Compose{});
      });
  add(
      "select_if", in_place,
      [](Context& c, const Arrays& a) {
        strata::select_if(c, in(a), a.n, out(a), a.places, Counted<is_odd>{a.tally});
      },
      [](const Arrays& a) {
        expect_kept(a, those(a, true));
        *a.tally += a.n;
      });
  add(
      "partition", plain,
      [](Context& c, const Arrays& a) {
        strata::partition(c, in(a), a.n, out(a), rest(a), a.places, Counted<is_odd>{a.tally});
      },
      [](const Arrays& a) {
        expect_kept(a, those(a, true));
        std::ranges::copy(those(a, false), rest(a));
        *a.tally += a.n;
      });
  add(
      "unique", in_place,
      [](Context& c, const Arrays& a) { strata::unique(c, in(a), a.n, out(a), a.places); },
      [](const Arrays& a) {
        Items kept;
        std::unique_copy(in(a), in(a) + a.n, std::back_inserter(kept));
        expect_kept(a, kept);
      });
  add(
      "segmented_reduce", plain,
      [](Context& c, const Arrays& a) {
        strata::segmented_reduce(c, in(a), a.n, a.offsets, a.segments, out(a), strata::Plus{},
                                 init);
      },
      [](const Arrays& a) { expect_segments(a, std::plus<T>{}); });
  add(
      "segmented_reduce", plain,
      [](Context& c, const Arrays& a) {
        strata::segmented_reduce(c, in(a), a.n, a.offsets, a.segments, out(a), Compose{}, init);
      },
      [](const Arrays& a) { expect_segments(a, Compose{}); });
}

void add_sorts() {
  add(
      "radix_sort", in_place,
      [](Context& c, const Arrays& a) { strata::radix_sort(c, in(a), a.n, out(a)); },
      [](const Arrays& a) { expect_sorted(a, std::less<>{}, false); });
  add(
      "radix_sort_pairs", in_place,
      [](Context& c, const Arrays& a) {
        strata::radix_sort_pairs(c, in(a), strata::counting(0U), a.n, out(a), a.places,
                                 strata::descending);
      },
      [](const Arrays& a) { expect_sorted(a, std::greater<>{}, true); });
  add(
      "merge_sort", in_place,
      [](Context& c, const Arrays& a) { strata::merge_sort(c, in(a), a.n, out(a), Coarsely{}); },
      [](const Arrays& a) { expect_sorted(a, Coarsely{}, false); });
  add(
      "merge_sort_pairs", in_place,
      [](Context& c, const Arrays& a) {
        strata::merge_sort_pairs(c, in(a), strata::counting(0U), a.n, out(a), a.places, Coarsely{});
      },
      [](const Arrays& a) { expect_sorted(a, Coarsely{}, true); });
}

void add_searches() {
  add(
      "for_each", no_output,
      [](Context& c, const Arrays& a) { strata::for_each(c, in(a), a.n, AddUp{a.tally}); },
      [](const Arrays& a) { *a.tally = std::accumulate(in(a), in(a) + a.n, *a.tally); });
  add(
      "transform", in_place,
      [](Context& c, const Arrays& a) {
        strata::transform(c, in(a), a.n, out(a), Counted<tripled>{a.tally});
      },
      [](const Arrays& a) {
        std::transform(in(a), in(a) + a.n, out(a), tripled);
        *a.tally += a.n;
      });
  add(
      "lower_bound", plain,
      [](Context& c, const Arrays& a) {
        strata::lower_bound(c, sorted(a), a.keys, in(a), a.n, a.places);
      },
      [](const Arrays& a) { expect_bounds(a, std::less<>{}); });
  add(
      "upper_bound", plain,
      [](Context& c, const Arrays& a) {
        strata::upper_bound(c, sorted(a), a.keys, in(a), a.n, a.places);
      },
      [](const Arrays& a) { expect_bounds(a, std::less_equal<>{}); });
}

const bool are_added = (add_reduces(), add_single_passes(), add_sorts(), add_searches(), true);

}  // namespace
}  // namespace contract
