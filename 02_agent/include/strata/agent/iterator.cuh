/// \file
/// What Strata asks of inputs and outputs: that they behave as pointers do.
#pragma once

#include <strata/block/traits.cuh>

namespace strata {

/// A pointer, but not to volatile, or a random-access iterator.
template <class It>
concept Iterator =
    std::is_copy_constructible_v<It> && !std::is_volatile_v<std::remove_pointer_t<It>> &&
    requires(It iterator) { (iterator + 1)[0]; };

/// A pointer, or an iterator that can be written through.
template <class It>
concept OutputIterator = std::is_copy_constructible_v<It> && requires(It iterator) { *iterator; };

namespace detail {

template <class It>
struct ValueType {
  using type = std::remove_cvref_t<decltype(std::declval<It>()[0])>;
};

// An iterator may hand out proxies, so its own word counts for more than what indexing returns.
template <class It>
  requires requires { typename It::value_type; }
struct ValueType<It> {
  using type = std::remove_cv_t<typename It::value_type>;
};

}  // namespace detail

/// The type of the items that an iterator refers to.
template <class It>
using ValueOf = typename detail::ValueType<It>::type;

}  // namespace strata
