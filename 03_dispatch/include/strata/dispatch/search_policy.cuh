/// \file
/// What can be tuned about a search.
#pragma once

namespace strata {

/// The ways to search.
enum class SearchForm {
  automatic,  ///< The plan chooses by the sizes, and the device by the needles.
  by_thread,  ///< A thread for each needle.
  by_warp,    ///< A warp for each needle.
  nearby,     ///< In a window round where some of a tile's needles were found.
  /// Through a sampled index. Keys or needles of over 16 bytes can take neither of the last two,
  /// and go by thread.
  indexed,
};

/// Everything that can be tuned about a search. None of it changes the result. The numbers are
/// those of the indexed form.
struct SearchPolicy {
  int threads_per_block = 512;  ///< A multiple of 32, up to 1024.
  int needles_per_thread = 4;   ///< For keys of up to 4 bytes, from 1 to 8; wider ones take 1.
  int blocks_per_sm = 1;        ///< From 1 to 16.
  /// The most shared memory that the index's top level takes, if the GPU has it; from 1 to 128.
  int top_kib = 32;
  SearchForm form = SearchForm::automatic;  ///< For measuring one form by itself.
};

}  // namespace strata
