/// \file
/// `segmented_reduce`. It enqueues its work on the context's stream and returns.
#pragma once

#include <strata/api/accumulator.cuh>
#include <strata/api/arguments.hpp>
#include <strata/api/source.cuh>
#include <strata/dispatch/segmented_reduce.cuh>

namespace strata {
inline namespace STRATA_BUILD {

/// Writes `init op in[offsets[s]] op ... op in[offsets[s + 1] - 1]` to `out[s]`, for each of
/// `segments` segments; for an empty one, `init`. Blocks share short segments by their items, and
/// share any huge one, so uneven lengths do not slow it.
///
/// `offsets` has `segments + 1` integers of any type, which should not decrease. They need not
/// cover all `n` items, and one outside `[0, n]` counts as the nearer end. If they do decrease, the
/// results mean nothing, but nothing outside the three arrays is touched. `op` must be associative,
/// and need not commute. The accumulator is that of `reduce`.
template <Iterator Input, Iterator Offsets, Iterator Output, class Op, class Init>
void segmented_reduce(ContextArgument auto&& context, Input in, std::integral auto n,
                      Offsets offsets, std::integral auto segments, Output out, Op op, Init init) {
  constexpr const char* call = "segmented_reduce";
  using In = ValueOf<Input>;
  using Out = detail::OutputOf<Output, detail::Accumulator<In, Init, Init>>;
  using T = detail::Accumulator<In, Init, Out>;

  if constexpr (!std::integral<ValueOf<Offsets>> || sizeof(ValueOf<Offsets>) > 8) {
    static_assert(never<T>, "strata: the offsets must be integers of at most 64 bits");
  } else if constexpr (detail::check_types<In, In, T, Out, Output>()) {
    const std::uint64_t items = detail::checked_count(call, n);
    const std::uint64_t count = detail::checked_count(call, segments);
    detail::check_ranges(call, context,
                         {detail::range_of(call, "in", in, items),
                          detail::range_of(call, "offsets", offsets, count > 0 ? count + 1 : 0)},
                         {detail::range_of(call, "out", out, count)});

    const auto job = dispatch::segmented_reduce_job(
        detail::plain_input(in), detail::plain_input(offsets), detail::unwrapped(out),
        detail::Checked<Op, Out>{op}, detail::checked_init<T, Out>(call, init));
    dispatch::single_pass(context, call, job, items, detail::footprint_of(in), count);
  }
}

/// Writes the sum of each segment.
template <Iterator Input, Iterator Offsets, Iterator Output>
void segmented_reduce(ContextArgument auto&& context, Input in, std::integral auto n,
                      Offsets offsets, std::integral auto segments, Output out) {
  using Out = detail::OutputOf<Output, ValueOf<Input>>;
  strata::segmented_reduce(context, in, n, offsets, segments, out, Plus{}, detail::zero<Out>());
}

}  // namespace STRATA_BUILD
}  // namespace strata
