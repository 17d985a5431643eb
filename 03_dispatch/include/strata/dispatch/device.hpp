/// \file
/// Which CUDA device is current.
#pragma once

namespace strata::dispatch {

/// The number of the device that is current in this host thread. An error names `call`.
int current_device(const char* call);

/// Throws unless `device`, to which `owner` belongs, is the current one.
void check_current_device(const char* call, const char* owner, int device);

}  // namespace strata::dispatch
