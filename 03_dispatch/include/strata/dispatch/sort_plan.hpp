/// \file
/// What the plans of both sorts share.
#pragma once

#include <strata/dispatch/plan.hpp>
#include <strata/dispatch/sort_types.cuh>

namespace strata::dispatch {

/// What is to be sorted.
struct SortProblem {
  const char* call;             ///< The name to give in an error.
  SortTypes types;              ///< The sizes of a key and a value.
  std::uint64_t items;          ///< How many items.
  bool in_place;                ///< Whether an output is an input.
  Offsets offsets;              ///< The offset types that there are kernels for,
  int architecture;             ///< and the architecture that those are compiled for.
  std::uintptr_t out_keys = 0;  ///< The address of the sorted keys, if their alignment matters.
};

/// Where a sort's spare arrays lie in its scratch.
struct SortScratch {
  size_t spare_keys;    ///< Where the keys start,
  size_t spare_values;  ///< and the values.
  size_t bytes;         ///< What the context must have.
};

/// Scratch that has `own_bytes` for the sort's own use, and then room for `items` keys and values.
SortScratch sort_scratch(size_t own_bytes, SortTypes types, std::uint64_t items);

}  // namespace strata::dispatch
