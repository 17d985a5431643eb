/// \file
/// Strata for C, and for any language that can call it. An algorithm is *built* once, which
/// compiles its kernels for the caller's types and operator, and then run any number of times.
///
/// Each call behaves as the C++ call of its name does, and enqueues its work on the context's
/// stream. Arrays are in device memory; an `init` and a `state` are in the host's, and are copied
/// at once. Algorithms may be built and run from any threads. A context is for one thread at a
/// time.
#ifndef STRATA_C_API_H
#define STRATA_C_API_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// What every call that can fail returns. `strata_last_error` then says more.
typedef enum strata_status {
  STRATA_OK,              ///< It was done, or enqueued.
  STRATA_BAD_ARGUMENT,    ///< Nothing was launched.
  STRATA_COMPILE_FAILED,  ///< The message has the compiler's log.
  STRATA_CUDA_FAILED,     ///< There is no GPU, driver or device memory, or a kernel has crashed.
  STRATA_HOST_FAILED      ///< The host has run out of something, such as memory.
} strata_status;

/// The message of this thread's latest failure. It lasts until the next.
const char* strata_last_error(void);

/// The kinds of item.
enum strata_type_kind {
  STRATA_NO_TYPE,   ///< The values of a sort that has none.
  STRATA_INT8,      ///< `int8_t`
  STRATA_INT16,     ///< `int16_t`
  STRATA_INT32,     ///< `int32_t`
  STRATA_INT64,     ///< `int64_t`
  STRATA_UINT8,     ///< `uint8_t`
  STRATA_UINT16,    ///< `uint16_t`
  STRATA_UINT32,    ///< `uint32_t`
  STRATA_UINT64,    ///< `uint64_t`
  STRATA_FLOAT16,   ///< `__half`. A reduce or scan combines these as `float`s.
  STRATA_BFLOAT16,  ///< `__nv_bfloat16`, likewise.
  STRATA_FLOAT32,   ///< `float`
  STRATA_FLOAT64,   ///< `double`
  STRATA_OPAQUE     ///< Any trivially copyable type.
};

/// The type of an item. Only an opaque one needs more than its kind.
typedef struct strata_type {
  int kind;          ///< A `strata_type_kind`.
  size_t size;       ///< From 1 to 1024, and a multiple of the alignment.
  size_t alignment;  ///< A power of two.
  const char* name;  ///< Its name in the operator's source; or null, if no operator is given one.
} strata_type;

/// The kinds of operator. The built-in ones are for numbers.
enum strata_op_kind {
  STRATA_PLUS,     ///< For a reduce or a scan: the sum,
  STRATA_MINIMUM,  ///< the least, or NaN if there is one,
  STRATA_MAXIMUM,  ///< and the greatest.
  STRATA_LESS,     ///< For a merge sort or a search: `<`, with NaNs last.
  STRATA_SOURCE    ///< A function in CUDA C++.
};

/// What a `STRATA_SOURCE` may promise, to be quicker.
enum strata_op_flag {
  STRATA_COMMUTES = 1,   ///< A reduce may reorder the items.
  STRATA_READS_ONLY = 2  ///< The function of a `for_each` does not change its item.
};

/// An operator, a comparator or a function. A built-in one needs only its kind.
typedef struct strata_op {
  int kind;            ///< A `strata_op_kind`.
  int flags;           ///< Any of the `strata_op_flag`s, added up.
  const char* name;    ///< The function: an identifier.
  const char* source;  ///< Defines it at file scope, with any types that are named.
  /// Up to 1024. Unless it is 0, the function's first parameter is a pointer to a const type of
  /// this size, or to const void: the `state` that each run is given.
  size_t state_size;
  size_t state_alignment;  ///< A power of two, if there is a state.
} strata_op;

/// A stream and reusable scratch, on the CUDA device that was current when it was made.
typedef struct strata_context strata_context;

/// Makes a context on `stream`, a `cudaStream_t` or null.
strata_status strata_context_create(void* stream, strata_context** context);
/// The same, but it borrows `bytes` of device `memory` as scratch, and never allocates. A call that
/// needs more fails, and its message says how much.
strata_status strata_context_borrow(void* stream, void* memory, size_t bytes,
                                    strata_context** context);
/// Grows the scratch to at least `bytes` now.
strata_status strata_context_reserve(strata_context* context, size_t bytes);
/// Waits until every call so far has ended.
strata_status strata_context_synchronize(strata_context* context);
/// Frees it, unless it is null.
void strata_context_destroy(strata_context* context);

/// The kernels of one algorithm, for one set of types and one operator.
typedef struct strata_algorithm strata_algorithm;

/// In place of an architecture such as 90, for sm_90: that of the current device. With any other, a
/// build needs no GPU.
#define STRATA_GPU_PRESENT 0

/// Builds `strata_reduce`. `op` is `T op(T, T)`, and associative.
strata_status strata_build_reduce(strata_type item, strata_op op, int architecture,
                                  strata_algorithm** algorithm);
/// Writes `*init op in[0] op ... op in[n - 1]` to `*out`. For `STRATA_PLUS`, a null `init` is 0.
strata_status strata_reduce(const strata_algorithm* algorithm, strata_context* context,
                            const void* in, int64_t n, void* out, const void* init,
                            const void* state);

/// Builds `strata_inclusive_scan`. `op` is as for a reduce.
strata_status strata_build_inclusive_scan(strata_type item, strata_op op, int architecture,
                                          strata_algorithm** algorithm);
/// Writes `in[0] op ... op in[i]` to `out[i]`. `out` may be `in`.
strata_status strata_inclusive_scan(const strata_algorithm* algorithm, strata_context* context,
                                    const void* in, int64_t n, void* out, const void* state);

/// Builds `strata_exclusive_scan`. `op` is as for a reduce.
strata_status strata_build_exclusive_scan(strata_type item, strata_op op, int architecture,
                                          strata_algorithm** algorithm);
/// Writes `*init op in[0] op ... op in[i - 1]` to `out[i]`. `init` is as for a reduce.
strata_status strata_exclusive_scan(const strata_algorithm* algorithm, strata_context* context,
                                    const void* in, int64_t n, void* out, const void* init,
                                    const void* state);

/// Builds `strata_radix_sort`. The keys are numbers, and the values of any type or
/// `STRATA_NO_TYPE`.
strata_status strata_build_radix_sort(strata_type key, strata_type value, int architecture,
                                      strata_algorithm** algorithm);
/// Sorts stably. Without values, both of their pointers are null. Either output may be its input.
strata_status strata_radix_sort(const strata_algorithm* algorithm, strata_context* context,
                                const void* keys, const void* values, int64_t n, void* out_keys,
                                void* out_values, int descending);

/// Builds `strata_merge_sort`. `less` is `bool less(Key, Key)`, and a strict weak order.
strata_status strata_build_merge_sort(strata_type key, strata_type value, strata_op less,
                                      int architecture, strata_algorithm** algorithm);
/// As `strata_radix_sort`, in the order of `less`.
strata_status strata_merge_sort(const strata_algorithm* algorithm, strata_context* context,
                                const void* keys, const void* values, int64_t n, void* out_keys,
                                void* out_values, const void* state);

/// Builds `strata_for_each`. `f` is `void f(T&)`.
strata_status strata_build_for_each(strata_type item, strata_op f, int architecture,
                                    strata_algorithm** algorithm);
/// Calls `f` once on each item, in no particular order.
strata_status strata_for_each(const strata_algorithm* algorithm, strata_context* context,
                              void* items, int64_t n, const void* state);

/// Builds `strata_lower_bound`. Needles have the keys' type, and `index` is the output's, an
/// integer.
strata_status strata_build_lower_bound(strata_type key, strata_type index, strata_op less,
                                       int architecture, strata_algorithm** algorithm);
/// For each of `m` needles, writes the index of the first of the `n` keys that is not less, or `n`.
strata_status strata_lower_bound(const strata_algorithm* algorithm, strata_context* context,
                                 const void* sorted, int64_t n, const void* needles, int64_t m,
                                 void* out, const void* state);

/// Builds `strata_upper_bound`, as for a lower bound.
strata_status strata_build_upper_bound(strata_type key, strata_type index, strata_op less,
                                       int architecture, strata_algorithm** algorithm);
/// As `strata_lower_bound`, for the first key that is greater.
strata_status strata_upper_bound(const strata_algorithm* algorithm, strata_context* context,
                                 const void* sorted, int64_t n, const void* needles, int64_t m,
                                 void* out, const void* state);

/// Gives the compiled kernels for offsets of 32 or 64 bits, which last as long as `algorithm`.
/// Those for 64 are compiled when they are first needed: here, or by a run on 2^32 items or more.
/// If the source includes a file of the caller's, the build compiles both.
strata_status strata_algorithm_cubin(const strata_algorithm* algorithm, int offset_bits,
                                     const void** cubin, size_t* bytes);
/// Frees it, unless it is null. Its calls must have ended, and no graph of them may be replayed
/// after.
void strata_algorithm_destroy(strata_algorithm* algorithm);

#ifdef __cplusplus
}
#endif
#endif
