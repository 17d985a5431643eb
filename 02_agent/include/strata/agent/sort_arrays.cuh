/// \file
/// The arrays between which a sort moves its keys and values.
#pragma once

#include <strata/block/array.cuh>

namespace strata::agent {

/// Which way one step of a sort moves the items. Steps write the output and a spare array in turn.
struct Move {
  bool from_input;  ///< Whether it reads the input, and not what the step before it wrote.
  bool to_output;   ///< Whether it writes the output, and not the spare array. The last one does.
};

/// The three arrays that the keys of a sort, or its values, pass between.
template <class Input, class T>
struct SortArrays {
  using Value = T;  ///< What they hold.

  Input in;  ///< A pointer to const, or an iterator.
  T* spare;  ///< Scratch.
  T* out;    ///< The output.

  /// Where `move` writes,
  __device__ T* target(Move move) const { return move.to_output ? out : spare; }
  /// and where the step before it did.
  __device__ const T* written_before(Move move) const { return move.to_output ? spare : out; }

  /// Calls `read(items)` with what `move` reads.
  template <class Read>
  __device__ void with_source(Move move, Read read) const {
    if constexpr (std::is_same_v<Input, const T*>) {
      read(move.from_input ? in : written_before(move));
    } else if (move.from_input) {
      read(in);
    } else {
      read(written_before(move));
    }
  }
};

/// The values of a sort that has none.
struct NoValues {
  using Value = char;  ///< Nothing of this type is moved.
};

/// The size of a value in `Values`, which is a `SortArrays` or `NoValues`; for those, 0.
template <class Values>
inline constexpr int value_bytes =
    std::is_same_v<Values, NoValues> ? 0 : sizeof(typename Values::Value);

/// A value of up to this size goes through shared memory whenever a tile is sorted or merged. For a
/// larger one, only its index does.
inline constexpr int max_carried_value_bytes = 8;

/// What is to be sorted, and how.
template <class KeyArrays, class ValueArrays, class Order>
struct SortJob {
  using Key = typename KeyArrays::Value;  ///< What is compared.
  using Values = ValueArrays;             ///< `SortArrays`, or `NoValues`.

  KeyArrays keys;  ///< A `SortArrays`.
  Values values;   ///< Each goes where its key does.
  Order order;     ///< A `RadixOrder`, or a comparator.
  bool in_place;   ///< Whether an output is an input.
};

}  // namespace strata::agent
