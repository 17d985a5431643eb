// Atomic and volatile accesses: how threads talk, and so where they take turns.
#pragma once

#include "checks/access.hpp"

namespace strata::simulator {

// These stand on either side of an atomic. Only one thread runs at a time, so what is done between
// them is done in one step. An update both reads and writes.
void before_atomic(const DeviceCall& call, const Access& access, bool is_update,
                   bool acquires = false);
void after_atomic(const DeviceCall& call, const void* address, bool has_changed);

// Called before a volatile access, whose kind is an atomic one.
void observe_volatile(const DeviceCall& call, Access access);

}  // namespace strata::simulator
