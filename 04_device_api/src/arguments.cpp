#include <sstream>
#include <string>

#include <strata/api/arguments.hpp>

namespace strata::detail {
namespace {

std::uintptr_t address_of(const Range& range) {
  return reinterpret_cast<std::uintptr_t>(range.first);
}

// Under explain, a null pointer stands for memory that has not been allocated yet.
bool is_real(const Range& range) { return range.first != nullptr && range.bytes > 0; }

void check_pointer(const char* call, const Context& context, const Range& range) {
  if (range.bytes == 0) return;
  if (range.first == nullptr && !context.is_explaining()) {
    throw Error(call, std::string(range.name) + " is a null pointer, but is not empty",
                "Pass a pointer to device memory");
  }
  if (address_of(range) % range.alignment != 0) {
    throw Error(call,
                std::string(range.name) + " is not aligned to the " +
                    std::to_string(range.alignment) + " bytes that its type needs",
                "Check the cast that made this pointer");
  }
}

void check_apart(const char* call, const Range& a, const Range& b) {
  // Unsigned differences wrap, so each test is true only if that range starts inside the other.
  const bool overlap =
      is_real(a) && is_real(b) &&
      (address_of(a) - address_of(b) < b.bytes || address_of(b) - address_of(a) < a.bytes);
  if (overlap) {
    throw Error(call, std::string(a.name) + " overlaps " + b.name,
                "Give each memory of its own, and check the count");
  }
}

}  // namespace

void throw_bad_count(const char* call, long double count) {
  std::ostringstream cause;
  cause.precision(0);
  cause << "the count is " << std::fixed << count;
  if (count < 0)
    throw Error(call, cause.str() + ", which is negative", "Pass a count of 0 or more");
  throw Error(call, cause.str() + ", and the limit is 2^48",
              "Check whether a negative number was converted to an unsigned type");
}

void check_places_fit(const char* call, int bits, std::uint64_t n) {
  if (bits >= 64 || n >> bits == 0) return;
  throw Error(call,
              "out's type cannot hold " + std::to_string(n) + ", the place after the last key",
              "Use a wider integer, such as one of 64 bits");
}

void check_ranges(const char* call, const Context& context, std::initializer_list<Range> inputs,
                  std::initializer_list<Range> outputs) {
  const Range scratch{"the context's scratch", context.scratch().memory(),
                      context.scratch().bytes()};
  for (const Range& input : inputs) {
    check_pointer(call, context, input);
    check_apart(call, input, scratch);
  }
  for (const Range& output : outputs) {
    check_pointer(call, context, output);
    check_apart(call, output, scratch);
    for (const Range& input : inputs) check_apart(call, output, input);
    for (const Range* earlier = outputs.begin(); earlier != &output; ++earlier) {
      check_apart(call, output, *earlier);
    }
  }
}

}  // namespace strata::detail
