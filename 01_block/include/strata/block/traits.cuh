/// \file
/// The standard type traits and integer types, under every compiler.
#pragma once

// NVRTC has no standard library, so there libcu++ stands in. nvcc would take it too, but it brings
// the headers of every short float, which add about half to the time to compile a reduce.
#ifdef __CUDACC_RTC__
#include <cuda/std/type_traits>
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
