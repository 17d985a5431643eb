#include "types.hpp"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <bit>
#include <cstring>

#include <strata/api/accumulator.cuh>

#include <strata/dispatch/text.hpp>

namespace strata::c_api {

using dispatch::text;

namespace {

struct Number {
  const char* spelling;
  int bytes;
};

// In the order of the kinds, from STRATA_INT8.
constexpr Number numbers[] = {{"signed char", 1},   {"short", 2},         {"int", 4},
                              {"::int64_t", 8},     {"unsigned char", 1}, {"unsigned short", 2},
                              {"unsigned", 4},      {"::uint64_t", 8},    {"__half", 2},
                              {"__nv_bfloat16", 2}, {"float", 4},         {"double", 8}};

template <class ShortFloat>
float widened(const void* item) {
  ShortFloat value;
  std::memcpy(static_cast<void*>(&value), item, sizeof(value));
  return static_cast<float>(value);
}

}  // namespace

std::string checked_identifier(const char* call, const char* what, const char* name) {
  constexpr const char* letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
  std::string word = name != nullptr ? name : "";
  if (word.empty() || word.find_first_not_of(letters) != word.npos ||
      ('0' <= word[0] && word[0] <= '9')) {
    throw Error(call, text("the name of ", what, ", \"", word, "\", is not an identifier"),
                "Use letters, digits and underscores; the source can give anything such a name");
  }
  return word;
}

void check_layout(const char* call, const char* what, size_t size, size_t alignment) {
  if (size > 0 && size <= detail::max_item_bytes && std::has_single_bit(alignment) &&
      size % alignment == 0)
    return;
  throw Error(call, text(what, " has a size of ", size, " and an alignment of ", alignment),
              "Give a size from 1 to 1024, and a power of two that divides it");
}

Type::Type(const char* call, const char* what, strata_type given) : kind(given.kind) {
  if (kind < STRATA_INT8 || kind > STRATA_OPAQUE) {
    throw Error(call, text(what, " has the kind ", kind),
                "Give one from STRATA_INT8 to STRATA_OPAQUE");
  }
  if (kind == STRATA_OPAQUE) {
    check_layout(call, what, given.size, given.alignment);
    bytes = static_cast<int>(given.size);
    alignment = static_cast<int>(given.alignment);
    if (given.name != nullptr) spelling = "::" + checked_identifier(call, what, given.name);
  } else {
    spelling = numbers[kind - STRATA_INT8].spelling;
    bytes = alignment = numbers[kind - STRATA_INT8].bytes;
  }
}

Type Type::optional(const char* call, const char* what, strata_type given) {
  return given.kind == STRATA_NO_TYPE ? Type() : Type(call, what, given);
}

Type Type::accumulator() const {
  return is_short_float() ? Type("", "", {STRATA_FLOAT32, 0, 0, nullptr}) : *this;
}

Value Type::accumulated(const void* item) const {
  if (!is_short_float()) return Value(item, bytes, alignment);
  if (item == nullptr) return 0.0F;
  return kind == STRATA_FLOAT16 ? widened<__half>(item) : widened<__nv_bfloat16>(item);
}

std::string Type::includes() const {
  if (!is_short_float()) return "";
  return kind == STRATA_FLOAT16 ? "#include <cuda_fp16.h>\n" : "#include <cuda_bf16.h>\n";
}

// One with no name is made of the widest integers that its alignment allows, so that it moves
// whole.
std::string Type::definition(const char* alias) const {
  if (spelling.empty()) {
    const int part = std::min(alignment, 8);
    const char* const integer =
        numbers[STRATA_UINT8 - STRATA_INT8 + std::countr_zero(unsigned(part))].spelling;
    return text("struct alignas(", alignment, ") ", alias, " { ", integer, " parts[", bytes / part,
                "]; };\n");
  }
  return text("using ", alias, " = ", spelling, ";\nstatic_assert(strata::Item<", alias,
              "> && sizeof(", alias, ") == ", bytes, " && alignof(", alias, ") == ", alignment,
              ", \"strata: ", spelling,
              " must be trivially copyable, with the size and alignment that were given\");\n");
}

std::string layout_check(const char* alias, const Value& value) {
  return text("static_assert(sizeof(", alias, ") == ", value.size(), " && alignof(", alias,
              ") == ", value.alignment(), ");\n");
}

}  // namespace strata::c_api
