/// \file
/// Checks on a call's counts and pointers, made before anything is launched.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>

#include <strata/api/numbers.cuh>
#include <strata/api/unwrap.hpp>
#include <strata/context.hpp>
#include <strata/iterators.cuh>

namespace strata {

/// A `Context`, or what its `with` returns.
template <class Where>
concept ContextArgument = std::convertible_to<std::remove_reference_t<Where>&, Context&>;

/// The most items that a call takes.
inline constexpr std::uint64_t max_items = std::uint64_t{1} << 48;

namespace detail {

[[noreturn]] void throw_bad_count(const char* call, long double count);

template <std::integral Count>
std::uint64_t checked_count(const char* call, Count n) {
  const auto count =
      static_cast<long double>(n);  // Compares rightly, whatever Count's sign and width.
  if (count < 0 || count > max_items) throw_bad_count(call, count);
  return static_cast<std::uint64_t>(n);
}

// Throws unless an integer with so many value `bits` can hold every place among `n` keys.
void check_places_fit(const char* call, int bits, std::uint64_t n);

// The memory that an argument covers. That of an iterator is unknown, and left empty.
struct Range {
  const char* name = "";
  const volatile void* first = nullptr;
  std::uint64_t bytes = 0;
  size_t alignment = 1;
  size_t item_bytes = 0;
};

template <class It>
Range range_of(const char* /*call*/, const char* name, const It& first, std::uint64_t n) {
  const auto plain = detail::unwrapped(first);
  if constexpr (std::is_pointer_v<decltype(plain)>) {
    return {name, plain, n * sizeof(*plain), alignof(std::remove_pointer_t<decltype(plain)>),
            sizeof(*plain)};
  } else {
    return {name};
  }
}

template <std::integral T>
Range range_of(const char* call, const char* name, const CountingIterator<T>& numbers,
               std::uint64_t n) {
  const std::int64_t last = numbers.offset + static_cast<std::int64_t>(n) - 1;
  const auto room = static_cast<std::uint64_t>(std::numeric_limits<T>::max()) -
                    static_cast<std::uint64_t>(numbers.first);
  if (n > 0 && last > 0 && static_cast<std::uint64_t>(last) > room) {
    throw Error(call, std::string(name) + " counts past the largest value of its type",
                "Count in a wider type, as in strata::counting(std::int64_t{0})");
  }
  return {name};
}

template <class Base, class F>
Range range_of(const char* call, const char* name, const TransformedIterator<Base, F>& first,
               std::uint64_t n) {
  return detail::range_of(call, name, first.base, n);
}

// Throws if a range is null or misaligned, if an output overlaps any other range, or if any range
// overlaps the context's scratch.
void check_ranges(const char* call, const Context& context, std::initializer_list<Range> inputs,
                  std::initializer_list<Range> outputs);

// Whether each item of `out` lies just where that of `in` does. Under explain, two null pointers
// count: they may stand for one array, and then the plan must have the scratch for that.
inline bool is_in_place(const Range& in, const Range& out) {
  return in.item_bytes > 0 && in.first == out.first && in.item_bytes == out.item_bytes;
}

// As `check_ranges`, for one input and an output that may take its place.
inline void check_in_place_or_apart(const char* call, const Context& context, const Range& in,
                                    const Range& out) {
  check_ranges(call, context, {is_in_place(in, out) ? Range{} : in}, {out});
}

// The same for a sort's keys and values. Returns whether either is in place.
inline bool check_sort_ranges(const char* call, const Context& context, const Range& keys,
                              const Range& values, const Range& out_keys, const Range& out_values) {
  const bool keys_stay = is_in_place(keys, out_keys);
  const bool values_stay = is_in_place(values, out_values);
  check_ranges(call, context, {keys_stay ? Range{} : keys, values_stay ? Range{} : values},
               {out_keys, out_values});
  return keys_stay || values_stay;
}

}  // namespace detail
}  // namespace strata
