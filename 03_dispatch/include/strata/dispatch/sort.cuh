/// \file
/// What the dispatch of both sorts shares.
#pragma once

#include <strata/agent/sort_arrays.cuh>
#include <strata/dispatch/call.hpp>
#include <strata/dispatch/sort_plan.hpp>

namespace strata::dispatch {

/// What a policy and a plan need to know about an `agent::SortJob`.
template <class Job>
inline constexpr SortTypes sort_types{sizeof(typename Job::Key),
                                      agent::value_bytes<typename Job::Values>};

/// A small input needs wide offsets only if there are no others.
constexpr Offsets for_small_input(Offsets offsets) {
  return offsets == Offsets::dynamic ? Offsets::only_32_bit : offsets;
}

/// Gives `job` its spare arrays, and returns the scratch.
template <class Job>
Scratch::Regions add_spares(Call& call, const SortScratch& layout, Job& job) {
  const Scratch::Regions scratch = call.scratch(layout.bytes);
  job.keys.spare = in_scratch<typename Job::Key>(scratch, layout.spare_keys);
  if constexpr (sort_types<Job>.value_bytes > 0)
    job.values.spare = in_scratch<typename Job::Values::Value>(scratch, layout.spare_values);
  return scratch;
}

/// \cond
template <class Input, class T>
agent::SortArrays<const T*, T> without_input(const agent::SortArrays<Input, T>& arrays) {
  return {nullptr, arrays.spare, arrays.out};
}
inline agent::NoValues without_input(agent::NoValues none) { return none; }
/// \endcond

/// `job`, for the steps after the first. They never read the input, so one kernel serves every
/// kind.
template <class Keys, class Values, class Order>
auto without_input(const agent::SortJob<Keys, Values, Order>& job) {
  const auto keys = without_input(job.keys);
  const auto values = without_input(job.values);
  return agent::SortJob<std::remove_const_t<decltype(keys)>, std::remove_const_t<decltype(values)>,
                        Order>{keys, values, job.order, job.in_place};
}

}  // namespace strata::dispatch
