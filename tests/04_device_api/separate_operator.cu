// An operator that needs many registers, and that separate_calls.cu cannot inline.
__device__ double log_add(double a, double b) { return fmax(a, b) + log1p(exp(-fabs(a - b))); }
