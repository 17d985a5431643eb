#include <atomic>
#include <cstdlib>
#include <list>
#include <mutex>
#include <optional>

#include <strata/api/workspace.hpp>
#include <strata/dispatch/relaxed_capture.hpp>

namespace strata::detail {

using dispatch::check;

struct Workspace::Kept {
  Kept(unsigned long long id, const char* call) : stream_id(id) {
    const dispatch::RelaxedCapture relaxed;
    check(cudaMallocHost(&result, result_bytes), call, "allocating memory for the result");
  }
  ~Kept() { cudaFreeHost(result); }
  Kept(const Kept&) = delete;
  Kept& operator=(const Kept&) = delete;

  std::optional<Context> context;
  unsigned long long stream_id;
  void* result = nullptr;
  std::atomic<bool> lent = true;
};

namespace {

struct Pool {
  std::mutex mutex;
  std::list<Workspace::Kept> workspaces;
};

// It is emptied when the program ends, but never destroyed: a later destructor may yet make a call.
Pool& pool() {
  static Pool* const only = [] {
    std::atexit([] {
      const std::scoped_lock lock(pool().mutex);
      pool().workspaces.remove_if([](const Workspace::Kept& kept) { return !kept.lent; });
    });
    return new Pool;
  }();
  return *only;
}

Workspace::Kept* borrow(const char* call) {
  // The default stream's id differs between devices, and changes when cudaDeviceReset frees
  // everything. So a workspace with the same id is on the right device and still has its memory.
  unsigned long long stream_id = 0;
  check(cudaStreamGetId(cudaStreamLegacy, &stream_id), call, "finding the default stream");

  const std::scoped_lock lock(pool().mutex);
  for (Workspace::Kept& kept : pool().workspaces) {
    if (kept.stream_id == stream_id && !kept.lent.exchange(true)) return &kept;
  }
  return &pool().workspaces.emplace_back(stream_id, call);
}

}  // namespace

Workspace::Workspace(const char* call) : call_(call), kept_(borrow(call)) {}

// Nobody can ask the pool for its memory back, so it keeps no large scratch.
Workspace::~Workspace() {
  constexpr size_t max_kept_bytes = size_t{64} << 20;
  if (kept_->context && kept_->context->scratch().bytes() > max_kept_bytes) kept_->context.reset();
  kept_->lent = false;
}

Context& Workspace::context() const {
  return kept_->context ? *kept_->context : kept_->context.emplace(cudaStreamLegacy);
}

void* Workspace::result() const { return kept_->result; }

void Workspace::wait() const {
  check(cudaStreamSynchronize(cudaStreamLegacy), call_, "waiting for the result");
}

}  // namespace strata::detail
