/// \file
/// Which numeric types hold which, and the type in which a mix of them is accumulated.
#pragma once

#include <limits>
#include <type_traits>

#include <strata/block/short_floats.cuh>

namespace strata::detail {

// The values that a numeric type can hold.
struct Reach {
  bool is_integer;
  bool is_signed;
  int digits;        // How many binary digits it keeps.
  int max_exponent;  // Its values are less than 2 to this power.

  constexpr bool covers(Reach other) const {
    return (other.is_integer || !is_integer) && (is_signed || !other.is_signed) &&
           digits >= other.digits && max_exponent >= other.max_exponent;
  }
};

template <Number T>
constexpr Reach reach_of() {
  using Limits = std::numeric_limits<Widened<T>>;
  if (std::is_same_v<T, __half>) return {false, true, 11, 16};
  if (std::is_same_v<T, __nv_bfloat16>) return {false, true, 8, 128};
  return {Limits::is_integer, Limits::is_signed, Limits::digits,
          Limits::is_integer ? Limits::digits : Limits::max_exponent};
}

// Whether every value of From is a value of To. Types that are no numbers have their own rules.
template <class To, class From>
inline constexpr bool holds = true;

template <Number To, Number From>
inline constexpr bool holds<To, From> = reach_of<To>().covers(reach_of<From>());

// Whether this one integer is a value of To.
template <Number To, Integer From>
constexpr bool holds_value(From value) {
  if (holds<To, From> || value == 0) return true;
  const Reach to = reach_of<To>();
  const bool negative = value < 1;
  if (negative && !to.is_signed) return false;

  // Count the digits of its magnitude, and those from the first 1 to the last.
  int length = 0;
  int digits = 0;
  for (auto rest = +value; rest != 0; rest /= 2) {
    ++length;
    if (digits > 0 || rest % 2 != 0) ++digits;
  }
  const bool is_lowest = to.is_integer && negative && digits == 1 && length == to.digits + 1;
  return is_lowest || (digits <= to.digits && length <= to.max_exponent);
}

}  // namespace strata::detail
