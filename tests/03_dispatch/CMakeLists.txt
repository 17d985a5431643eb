strata_add_suite(03_dispatch/suite strata::dispatch context.cu plan.cu reduce.cu scan_plan.cu tables.cu)
strata_must_not_compile(03_dispatch/includes_device_api strata::dispatch ../support/upward.cu "strata/reduce.cuh")
