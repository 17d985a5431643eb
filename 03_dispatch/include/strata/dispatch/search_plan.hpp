/// \file
/// Plan a search: arithmetic on plain values, with no GPU involved.
#pragma once

#include <strata/dispatch/plan.hpp>
#include <strata/dispatch/search_table.cuh>
#include <strata/plan.hpp>

namespace strata::dispatch {

/// What is to be searched.
struct SearchProblem {
  const char* call;       ///< The name to give in an error.
  int key_bytes;          ///< The size of a key,
  int needle_bytes;       ///< and of a needle.
  std::uint64_t keys;     ///< How many keys,
  std::uint64_t needles;  ///< and how many needles.
  Offsets offsets;        ///< The offset types that there are kernels for,
  int architecture;       ///< and the architecture that those are compiled for.
};

/// How it will be done. A launch that is not made has a grid of 0.
struct SearchPlan {
  int offset_bits;  ///< 32 or 64.
  SearchForm form;  ///< Which was chosen,
  const char* why;  ///< and the reason.

  agent::Tiling<std::uint64_t> tiling;  ///< The needles of a block that searches by thread.
  Launch by_thread;                     ///< The form of that name,
  Launch by_warp;                       ///< and that.

  Launch survey;  ///< Asks whether the needles are clustered, in which case no index is built:
  std::uint64_t reach;  ///< whether neighbours lie within this many keys.
  Launch build;         ///< Builds the index,
  int levels;           ///< which has this many.
  Launch indexed;       ///< Searches through it.
  Launch nearby;        ///< Searches without it.

  size_t scratch_bytes;  ///< What the context must have.
};

/// The index starts this far into the scratch, after the survey's answer.
inline constexpr size_t search_index_offset = 128;

/// Plans `problem` for `gpu` under `policy`.
SearchPlan plan_search(const Gpu& gpu, const SearchPolicy& policy, const SearchProblem& problem);

/// Says in words what `plan_search` decides and why. `chosen` and `place` are as for
/// `describe_reduce`.
Plan describe_search(const Gpu& gpu, const SearchPolicy& chosen, Place place,
                     const SearchProblem& problem);

}  // namespace strata::dispatch
