/// \file
/// One call of the device API, from its plan to its last launch.
#pragma once

#include <optional>

#include <strata/context.hpp>
#include <strata/dispatch/plan.hpp>

namespace strata::dispatch {

/// While it lives, the call is an NVTX range. If someone is watching, by `explain` or by
/// `STRATA_TRACE`, it also gathers what they are to be told.
class Call {
 public:
  /// Begins the call `name` on `context`. `describe()` returns its plan, and is used only if
  /// needed.
  template <class Describe>
  Call(Context& context, const char* name, Describe describe)
      : context_(context), name_(name), range_(name) {
    context.check_device(name);
    if (context.is_explaining() || is_tracing()) described_ = describe();
  }

  /// The name that its errors give.
  const char* name() const { return name_; }

  /// At least `bytes` of scratch; under `explain`, none.
  Scratch::Regions scratch(size_t bytes) { return context_.prepare(name_, bytes); }

  /// Enqueues the zeroing of `bytes` of scratch, unless the call is only being explained.
  void clear(void* scratch, size_t bytes);

#ifdef __CUDACC__
#pragma nv_diagnostic push
#pragma nv_diag_suppress 1407  // That `launch` needs no hiding if its types are one file's own.
#endif

  /// Starts `kernel(arguments...)`, unless the call is only being explained.
  ///
  /// Each shared library has a CUDA runtime of its own, which knows only its own kernels. Hiding
  /// this keeps the loader from taking another library's copy in its place.
  template <class... Parameters, class... Arguments>
  [[gnu::visibility("hidden")]] void launch(Launch shape, void (*kernel)(Parameters...),
                                            const Arguments&... arguments) {
    const void* const function = reinterpret_cast<const void*>(kernel);
    // Unlike <<<>>>, this returns the launch's own status. Asking for the "last error" instead
    // could blame this call for one that the program left lying earlier.
    launch_by(shape, must_ask(shape) ? handle_of(function) : function,
              [&](const cudaLaunchConfig_t& config) {
                return cudaLaunchKernelEx(&config, kernel, arguments...);
              });
  }

#ifdef __CUDACC__
#pragma nv_diagnostic pop
#endif

  /// The same for a `kernel` that `start(config)` starts, as one that was compiled at run time. If
  /// it has dynamic shared memory, it must be a `cudaKernel_t`.
  template <class Start>
  void launch_by(Launch shape, const void* kernel, Start start) {
    if (must_ask(shape)) allow_shared_memory(kernel);
    if (described_) measure(kernel, shape);
    if (context_.is_explaining()) return;

    cudaLaunchConfig_t config{};
    config.gridDim = dim3(shape.grid);
    config.blockDim = dim3(shape.block);
    config.dynamicSmemBytes = shape.shared_bytes;
    config.stream = context_.stream();
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    config.attrs = &early;
    config.numAttrs = shape.starts_early ? 1 : 0;
    check(start(config), name_, "launching a kernel");
  }

  /// Tells whoever is watching, once every launch has been made.
  void report();

 private:
  struct NvtxRange {
    explicit NvtxRange(const char* name);
    ~NvtxRange();
    NvtxRange(const NvtxRange&) = delete;
    NvtxRange& operator=(const NvtxRange&) = delete;
  };

  // A kernel must ask before it may have more than 48 KiB of shared memory. Asking takes a lock.
  static bool must_ask(Launch shape) { return shape.shared_bytes > 48 << 10; }

  static bool is_tracing();
  const void* handle_of(const void* function);
  void allow_shared_memory(const void* kernel);
  void measure(const void* kernel, Launch shape);

  Context& context_;
  const char* name_;
  NvtxRange range_;
  std::optional<Plan> described_;
  [[maybe_unused]] size_t launched_ = 0;
};

}  // namespace strata::dispatch
