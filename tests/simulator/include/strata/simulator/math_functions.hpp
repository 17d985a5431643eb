/// \file
/// The functions on floats that CUDA adds to C's. The fast, rough ones are accurate here.
#pragma once

#include <math.h>

#include <bit>
#include <limits>

namespace strata::simulator {

/// A whole `value` as an `Integer`. As on a GPU, it saturates, and a NaN gives 0.
template <class Integer>
Integer saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  return isnan(value) ? 0 : static_cast<Integer>(fmin(fmax(value, Limits::min()), Limits::max()));
}

}  // namespace strata::simulator

inline int __float_as_int(float x) { return std::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return std::bit_cast<unsigned>(x); }
inline float __int_as_float(int x) { return std::bit_cast<float>(x); }
inline float __uint_as_float(unsigned x) { return std::bit_cast<float>(x); }
inline long long __double_as_longlong(double x) { return std::bit_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return std::bit_cast<double>(x); }
inline int __double2hiint(double x) { return static_cast<int>(__double_as_longlong(x) >> 32); }
inline int __double2loint(double x) { return static_cast<int>(__double_as_longlong(x)); }
inline double __hiloint2double(int high, int low) {
  return __longlong_as_double(1LL * high << 32 | static_cast<unsigned>(low));
}

inline int __float2int_rn(float x) { return strata::simulator::saturated<int>(rintf(x)); }
inline int __float2int_rz(float x) { return strata::simulator::saturated<int>(truncf(x)); }
inline int __float2int_rd(float x) { return strata::simulator::saturated<int>(floorf(x)); }
inline int __float2int_ru(float x) { return strata::simulator::saturated<int>(ceilf(x)); }
inline unsigned __float2uint_rn(float x) {
  return strata::simulator::saturated<unsigned>(rintf(x));
}
inline unsigned __float2uint_rz(float x) {
  return strata::simulator::saturated<unsigned>(truncf(x));
}
inline int __double2int_rn(double x) { return strata::simulator::saturated<int>(rint(x)); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline float __uint2float_rn(unsigned x) { return static_cast<float>(x); }

inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dsub_rn(double a, double b) { return a - b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
inline float __frsqrt_rn(float x) { return static_cast<float>(1 / sqrt(double{x})); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float fdividef(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

inline float normcdff(float x) { return static_cast<float>(erfc(-x * M_SQRT1_2) / 2); }
inline double normcdf(double x) { return erfc(-x * M_SQRT1_2) / 2; }
inline float norm3df(float x, float y, float z) { return std::hypot(x, y, z); }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }

// The C library may declare these names itself, so they are declared as it would.
extern "C" {
inline float __expf(float x) noexcept { return expf(x); }
inline float __exp10f(float x) noexcept { return exp10f(x); }
inline float __logf(float x) noexcept { return logf(x); }
inline float __log2f(float x) noexcept { return log2f(x); }
inline float __log10f(float x) noexcept { return log10f(x); }
inline float __powf(float x, float y) noexcept { return powf(x, y); }
inline float __sinf(float x) noexcept { return sinf(x); }
inline float __cosf(float x) noexcept { return cosf(x); }
inline float __tanf(float x) noexcept { return tanf(x); }
inline void __sincosf(float x, float* sine, float* cosine) noexcept {
  *sine = sinf(x);
  *cosine = cosf(x);
}
inline double rsqrt(double x) noexcept { return 1 / sqrt(x); }
inline float rsqrtf(float x) noexcept { return static_cast<float>(rsqrt(x)); }
inline double sinpi(double x) noexcept { return sin(M_PI * remainder(x, 2)); }
inline double cospi(double x) noexcept { return cos(M_PI * remainder(x, 2)); }
inline float sinpif(float x) noexcept { return static_cast<float>(sinpi(x)); }
inline float cospif(float x) noexcept { return static_cast<float>(cospi(x)); }
}

inline void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}
