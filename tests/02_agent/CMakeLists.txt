strata_add_suite(02_agent/suite strata::agent digit_counts.cu even_share.cu look_back.cu merge_path.cu reduce.cu survey.cu)
strata_must_not_compile(02_agent/includes_dispatch strata::agent ../support/upward.cu "strata/dispatch/reduce.cuh")
