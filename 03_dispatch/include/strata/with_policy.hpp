/// \file
/// How a caller's own policy travels with the context.
#pragma once

#include <type_traits>

#include <strata/error.hpp>
#include <strata/plan.hpp>

namespace strata {

// This macro changes the layout of std::vector. With the tag, a program and a Strata that disagree
// on it fail to link.
#ifdef _GLIBCXX_DEBUG
class [[gnu::abi_tag("with_GLIBCXX_DEBUG")]] Context;
#else
class Context;
#endif

/// A context together with a policy that takes the place of the table's. See `Context::with`.
template <auto policy>
struct WithPolicy {
  static constexpr auto own_policy = policy;  ///< The policy.
  Context& context;                           ///< Where the call runs.
  Place place;                                ///< Where `with` was called.

  /// Stands for its context wherever the policy does not matter.
  operator Context&() const { return context; }  // NOLINT(google-explicit-constructor)
};

namespace dispatch {

/// Whether a `Where` is a `WithPolicy`.
template <class Where>
concept HasOwnPolicy = requires { std::remove_cvref_t<Where>::own_policy; };

/// The policy that a `Where` carries if it is a `WithPolicy`, or else the table's.
template <class Where, class Policy>
constexpr Policy own_policy_or(Policy from_table) {
  using Given = std::remove_cvref_t<Where>;
  if constexpr (!HasOwnPolicy<Where>) {
    return from_table;
  } else if constexpr (std::is_convertible_v<decltype(Given::own_policy), Policy>) {
    return Given::own_policy;
  } else {
    static_assert(never<Given>,
                  "strata: what was given to with<>() is not a policy for this algorithm");
    return from_table;
  }
}

/// Where a call was given a policy of its own. Its line is 0 if it was not.
template <class Where>
Place place_of(const Where& where) {
  if constexpr (requires { where.place; }) {
    return where.place;
  } else {
    return {};
  }
}

}  // namespace dispatch
}  // namespace strata
