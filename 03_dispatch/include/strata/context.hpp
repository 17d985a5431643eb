/// \file
/// Where calls run: a stream, and scratch that they reuse.
#pragma once

#include <strata/dispatch/scratch.hpp>
#include <strata/error.hpp>
#include <strata/gpu.hpp>
#include <strata/plan.hpp>
#include <strata/with_policy.hpp>

namespace strata {

/// \cond
enum class DefaultStream { legacy, per_thread };

// Which of them the including file's plain copies and launches use.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
constexpr DefaultStream default_stream_here = DefaultStream::per_thread;
#else
constexpr DefaultStream default_stream_here = DefaultStream::legacy;
#endif
/// \endcond

/// A stream and reusable scratch, on the CUDA device that was current when it was made.
///
/// Calls on one context run in order. One host thread at a time may use it; different contexts are
/// independent. A captured graph shares the context's scratch, so it must not run at the same time
/// as the context's other work, nor outlive the context.
class Context {
 public:
  /// Makes a stream of its own. That stream waits for the default stream, and the default stream
  /// for it, so a plain `cudaMemcpy` before or after a call is safe. Under `--default-stream
  /// per-thread` only `cudaStreamLegacy` is so ordered, and it uses that. Leave `plain` out.
  Context(DefaultStream plain = default_stream_here);
  /// Uses the caller's `stream`. A null stream is `cudaStreamLegacy`.
  explicit Context(cudaStream_t stream);
  /// Uses the caller's `stream`, borrows `bytes` of device `memory` as scratch, and never
  /// allocates. The memory may hold anything, but is the context's alone until its last call has
  /// ended.
  Context(cudaStream_t stream, void* memory, size_t bytes);
  /// For `explain`: runs nothing, but adds each call to `plan`, which names the GPU.
  Context(Plan& plan, bool has_real_gpu);
  /// Frees what it owns. If that includes scratch, it waits for the device.
  ~Context();

  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Grows the scratch to at least `bytes` now, so that later calls need not.
  void reserve(size_t bytes);
  /// Waits until every call so far has ended, and throws if a kernel crashed.
  void synchronize() const;

  /// Pass the result to a call in place of the context, and the call uses `policy`.
  template <auto policy>
  auto with(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    // The result type is deduced because, spelled out, nvcc rejects a local policy in a lambda.
    return WithPolicy<policy>{*this, {file, line}};
  }

  /// The stream that calls run on.
  cudaStream_t stream() const { return stream_; }
  /// The GPU that calls run on.
  const Gpu& gpu() const { return gpu_; }
  /// The scratch as it is now.
  const dispatch::Scratch& scratch() const { return scratch_; }

  /// For dispatch: throws unless its device is the current one, so that `call` can run.
  void check_device(const char* call) const;
  /// For dispatch: returns at least `bytes` of scratch for `call`.
  dispatch::Scratch::Regions prepare(const char* call, size_t bytes);

  /// Whether calls are only being explained,
  bool is_explaining() const { return explained_ != nullptr; }
  /// and if so, the plan of those so far.
  Plan& explained() { return *explained_; }
  /// Whether its GPU is the one present, and not just named.
  bool has_real_gpu() const { return has_real_gpu_; }

 private:
  int device_ = 0;
  Gpu gpu_;
  dispatch::Scratch scratch_;
  cudaStream_t stream_ = nullptr;
  bool owns_stream_ = false;
  Plan* explained_ = nullptr;
  bool has_real_gpu_ = true;
};

}  // namespace strata
