/// \file
/// Turn the simulator's checks off and on.
#pragma once

namespace strata::simulator {

/// The exit status of a run that ends in a report.
inline constexpr int fault_status = 3;

/// Whether the checks are on. At first they are, unless the environment's `STRATA_CHECKS` is `off`.
bool checks();

/// Turns the checks on or off, in every host thread.
void set_checks(bool on);

/// Whether an atomic must acquire, or be followed by a `__threadfence()`, to order what comes after
/// it. At first it need not, unless the environment's `STRATA_STRICT` is `on`.
bool is_strict();

/// Makes the checks strict or not, in every host thread.
void set_strict(bool on);

/// From now on, kernels may touch host memory and host code device memory. Thrust needs this.
bool mix_host_and_device_memory();

}  // namespace strata::simulator
