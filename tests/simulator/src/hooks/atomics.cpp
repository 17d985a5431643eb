// With -fsanitize=thread, the compiler turns C++'s atomics into calls of these, cuda::atomic_ref's
// too. On the host they must be real atomics.
#include "execution/atomics.hpp"

#include <cstdint>

#include "execution/block.hpp"

namespace sim = strata::simulator;

namespace {

enum class Use { load, store, update };

// Whether `order` is at least as strong as `half`, which is an acquire or a release.
bool includes(int order, int half) {
  const int plain = order & 0xffff;  // GCC may set flags above.
  return plain == half || plain == __ATOMIC_ACQ_REL || plain == __ATOMIC_SEQ_CST;
}

bool acquires(int order) { return includes(order, __ATOMIC_ACQUIRE); }
bool releases(int order) { return includes(order, __ATOMIC_RELEASE); }

template <class T, class Operation>
T perform(T* address, Use use, int order, const void* code, Operation operation) {
  const sim::Kind kind = use == Use::load ? sim::Kind::atomic_read : sim::Kind::atomic_write;
  const sim::Access access{address, sizeof(T), kind, sizeof(T)};
  if (!sim::is_to_observe(access)) return operation();

  const sim::DeviceCall call(code);
  if (use != Use::load && releases(order)) order_at_release(call.thread, sim::Scope::device);
  before_atomic(call, access, use == Use::update, use != Use::store && acquires(order));
  const T before = *address;
  const T result = operation();
  after_atomic(call, address, *address != before);
  return result;
}

// Returns what was there.
template <class T>
T compare_exchange(T* at, T expected, T value, int order, const void* code) {
  return perform(at, Use::update, order, code,
                 [=] { return __sync_val_compare_and_swap(at, expected, value); });
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
// clang-format off
#define UPDATE_HOOK(bits, T, name, builtin)                                                  \
  T __tsan_atomic##bits##_##name(T* at, T value, int order) {                                \
    return perform(at, Use::update, order, __builtin_return_address(0),                      \
                   [=] { return builtin(at, value, __ATOMIC_SEQ_CST); });                    \
  }

#define COMPARE_HOOK(bits, T, name)                                                          \
  bool __tsan_atomic##bits##_##name(T* at, T* expected, T value, int order, int) {           \
    const T old = compare_exchange(at, *expected, value, order, __builtin_return_address(0)); \
    return std::exchange(*expected, old) == old;                                             \
  }

#define ATOMIC_HOOKS(bits, T)                                                                \
  T __tsan_atomic##bits##_load(T* at, int order) {                                           \
    return perform(at, Use::load, order, __builtin_return_address(0),                        \
                   [=] { return __atomic_load_n(at, __ATOMIC_SEQ_CST); });                   \
  }                                                                                          \
  void __tsan_atomic##bits##_store(T* at, T value, int order) {                              \
    perform(at, Use::store, order, __builtin_return_address(0),                              \
            [=] { return __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST); });               \
  }                                                                                          \
  T __tsan_atomic##bits##_compare_exchange_val(T* at, T expected, T value, int order, int) { \
    return compare_exchange(at, expected, value, order, __builtin_return_address(0));        \
  }                                                                                          \
  COMPARE_HOOK(bits, T, compare_exchange_strong)                                             \
  COMPARE_HOOK(bits, T, compare_exchange_weak)                                               \
  UPDATE_HOOK(bits, T, exchange, __atomic_exchange_n)                                        \
  UPDATE_HOOK(bits, T, fetch_add, __atomic_fetch_add)                                        \
  UPDATE_HOOK(bits, T, fetch_sub, __atomic_fetch_sub)                                        \
  UPDATE_HOOK(bits, T, fetch_and, __atomic_fetch_and)                                        \
  UPDATE_HOOK(bits, T, fetch_or, __atomic_fetch_or)                                          \
  UPDATE_HOOK(bits, T, fetch_xor, __atomic_fetch_xor)                                        \
  UPDATE_HOOK(bits, T, fetch_nand, __atomic_fetch_nand)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

ATOMIC_HOOKS(8, std::uint8_t)
ATOMIC_HOOKS(16, std::uint16_t)
ATOMIC_HOOKS(32, std::uint32_t)
ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_atomic_thread_fence(int order) {
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  if (sim::running == nullptr) return;
  const sim::DeviceCall call(__builtin_return_address(0));
  if (acquires(order)) order_at_acquire(call.thread);
  if (releases(order)) order_at_release(call.thread, sim::Scope::device);
  call.thread.block->yield(call.thread);
}

void __tsan_atomic_signal_fence(int /*order*/) {}

}  // extern "C"
