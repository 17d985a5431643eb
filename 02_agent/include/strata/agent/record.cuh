/// \file
/// In a merge, each key travels through shared memory with what is needed to find its value.
#pragma once

#include <strata/agent/sort_arrays.cuh>
#include <strata/block/async_copy.cuh>

namespace strata::agent {

/// How to align two fields of so many `bytes` together, so that one instruction can move both if
/// they are small. Their `own` alignment is the greater of the two.
__host__ __device__ constexpr size_t pair_alignment(size_t bytes, size_t own) {
  return bytes <= block::max_vector_bytes ? block::covering_vector_bytes(static_cast<int>(bytes))
                                          : own;
}

/// A key and its `Cargo`.
template <class Key, class Cargo>
struct alignas(pair_alignment(sizeof(Key) + sizeof(Cargo), alignof(Key) > alignof(Cargo)
                                                               ? alignof(Key)
                                                               : alignof(Cargo))) Record {
  Key key;      ///< What is compared.
  Cargo cargo;  ///< Its value, or where that is.
};

/// \cond
template <class Key>
struct Record<Key, void> {
  Key key;
};
/// \endcond

/// Whether the values of a `SortJob` stay behind while its keys are merged.
template <class Job>
inline constexpr bool leaves_values = value_bytes<typename Job::Values> > max_carried_value_bytes;

/// The `Record` of a `SortJob`.
template <class Job>
using RecordOf =
    Record<typename Job::Key, std::conditional_t<value_bytes<typename Job::Values> == 0, void,
                                                 std::conditional_t<leaves_values<Job>, size_t,
                                                                    typename Job::Values::Value>>>;

/// Compares records by their keys.
template <class Less>
struct ByKey {
  Less less;  ///< Compares keys.

  /// Whether `a` comes strictly before `b`.
  template <class Record>
  __device__ bool operator()(const Record& a, const Record& b) {
    return less(a.key, b.key);
  }
};

namespace detail {

// Starts to copy `count` items from `in` to one `field` of the records.
template <int threads, class Input, class Record, class T>
__device__ void read_field(Input in, int count, Record* records, T Record::* field) {
#pragma unroll(is_bulky<T> ? 1 : 4)
  for (int i = static_cast<int>(threadIdx.x); i < count; i += threads) {
    if constexpr (block::PointerTo<Input, T>) {
      block::copy_item_async(in + i, &(records[i].*field));
    } else {
      records[i].*field = static_cast<T>(in[i]);
    }
  }
}

}  // namespace detail

/// Starts to make `records`, in shared memory, of the `count` items from `begin` on that `move`
/// reads. All `threads` threads call it. They are there after `block::wait_for_stage`.
template <int threads, class Job, class Offset>
__device__ void read_records(const Job& job, Move move, Offset begin, int count,
                             RecordOf<Job>* records) {
  job.keys.with_source(move, [&](auto in) {
    detail::read_field<threads>(in + begin, count, records, &RecordOf<Job>::key);
  });
  if constexpr (leaves_values<Job>) {
    for (int i = static_cast<int>(threadIdx.x); i < count; i += threads)
      records[i].cargo = begin + i;
  } else if constexpr (value_bytes<typename Job::Values> > 0) {
    job.values.with_source(move, [&](auto in) {
      detail::read_field<threads>(in + begin, count, records, &RecordOf<Job>::cargo);
    });
  }
}

/// Writes the keys and values of `count` records to where `move` writes, from `begin` on. All
/// `threads` threads call it.
template <int threads, class Job, class Offset>
__device__ void write_records(const Job& job, Move move, Offset begin, int count,
                              const RecordOf<Job>* records) {
#pragma unroll(is_bulky<RecordOf<Job>> ? 1 : 4)
  for (int i = static_cast<int>(threadIdx.x); i < count; i += threads) {
    const RecordOf<Job> record = records[i];
    (job.keys.target(move) + begin)[i] = record.key;
    if constexpr (leaves_values<Job>) {
      job.values.with_source(
          move, [&](auto in) { (job.values.target(move) + begin)[i] = in[record.cargo]; });
    } else if constexpr (value_bytes<typename Job::Values> > 0) {
      (job.values.target(move) + begin)[i] = record.cargo;
    }
  }
}

}  // namespace strata::agent
