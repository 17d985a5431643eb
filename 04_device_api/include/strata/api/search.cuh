/// \file
/// `lower_bound` and `upper_bound`. They enqueue their work on the context's stream and return.
#pragma once

#include <strata/api/comparator.cuh>
#include <strata/api/for_each.cuh>
#include <strata/dispatch/search.cuh>

namespace strata {
inline namespace STRATA_BUILD {

/// \cond
// Both end here: check the types and the arguments, and hand over.
template <bool is_upper, class Keys, class Needles, class Output, class Compare>
void checked_search(auto& context, const char* call, Keys sorted, auto key_count, Needles needles,
                    auto needle_count, Output out, Compare less) {
  using Index = detail::OutputOf<Output, std::uint64_t>;
  if constexpr (!std::integral<Index> || !requires(Index index) { out[0] = index; }) {
    static_assert(never<Keys>, "strata: a search's output must be integers that can be written");
  } else if constexpr (!detail::check_item<ValueOf<Keys>>()) {
    return;
  } else if constexpr (detail::check_item<ValueOf<Needles>>()) {
    const std::uint64_t n = detail::checked_count(call, key_count);
    const std::uint64_t m = detail::checked_count(call, needle_count);
    detail::check_places_fit(call, std::numeric_limits<Index>::digits, n);
    detail::check_ranges(call, context,
                         {detail::range_of(call, "sorted", sorted, n),
                          detail::range_of(call, "needles", needles, m)},
                         {detail::range_of(call, "out", out, m)});
    dispatch::search(context, call, detail::plain_input(sorted), n, detail::plain_input(needles), m,
                     detail::unwrapped(out),
                     agent::Bound<detail::CheckedLess<Compare>, is_upper>{{less}});
  }
}
/// \endcond

/// For each of `m` needles, writes the index of the first of the `n` `sorted` keys that is not less
/// than it, or `n`: the place that `std::lower_bound` finds. It calls only `less(key, needle)`.
///
/// If the keys are not sorted by `less` the indices mean nothing, but are still from 0 to `n`.
template <Iterator Keys, Iterator Needles, Iterator Output, class Compare = Less>
void lower_bound(ContextArgument auto&& context, Keys sorted, std::integral auto n, Needles needles,
                 std::integral auto m, Output out, Compare less = {}) {
  strata::checked_search<false>(context, "lower_bound", sorted, n, needles, m, out, less);
}

/// As `lower_bound`, for the first key that is greater than the needle. It calls only `less(needle,
/// key)`.
template <Iterator Keys, Iterator Needles, Iterator Output, class Compare = Less>
void upper_bound(ContextArgument auto&& context, Keys sorted, std::integral auto n, Needles needles,
                 std::integral auto m, Output out, Compare less = {}) {
  strata::checked_search<true>(context, "upper_bound", sorted, n, needles, m, out, less);
}

}  // namespace STRATA_BUILD
}  // namespace strata
