/// \file
/// The standard type traits and integer types, under every compiler.
#pragma once

// NVRTC has no standard library, so there libcu++ stands in. It has a header for each trait, and
// the whole of <cuda/std/type_traits> would more than double the time to compile a reduce.
#ifdef __CUDACC_RTC__
#include <cuda/std/__type_traits/conditional.h>
#include <cuda/std/__type_traits/is_arithmetic.h>
#include <cuda/std/__type_traits/is_const.h>
#include <cuda/std/__type_traits/is_convertible.h>
#include <cuda/std/__type_traits/is_copy_assignable.h>
#include <cuda/std/__type_traits/is_copy_constructible.h>
#include <cuda/std/__type_traits/is_floating_point.h>
#include <cuda/std/__type_traits/is_integral.h>
#include <cuda/std/__type_traits/is_pointer.h>
#include <cuda/std/__type_traits/is_same.h>
#include <cuda/std/__type_traits/is_signed.h>
#include <cuda/std/__type_traits/is_trivially_copyable.h>
#include <cuda/std/__type_traits/is_unsigned.h>
#include <cuda/std/__type_traits/is_volatile.h>
#include <cuda/std/__type_traits/remove_const.h>
#include <cuda/std/__type_traits/remove_cv.h>
#include <cuda/std/__type_traits/remove_cvref.h>
#include <cuda/std/__type_traits/remove_pointer.h>
#include <cuda/std/__utility/declval.h>

#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
namespace strata {
namespace std = cuda::std;
}
#else
#include <cstdint>
#include <type_traits>
#include <utility>
#endif

namespace strata::detail {

// `std::is_integral` counts the 128-bit integers only under -std=gnu++20.
template <class T>
concept Integer = std::is_integral_v<T> || std::is_same_v<std::remove_cv_t<T>, __int128_t> ||
                  std::is_same_v<std::remove_cv_t<T>, __uint128_t>;

template <class T>
concept Arithmetic = Integer<T> || std::is_floating_point_v<T>;

}  // namespace strata::detail
