strata_add_suite(04_device_api/contract strata::device_api contract.cu random_cases.cu trial.cpp)

# Adds every call on items of `bits` bits, with kernels that count in `offset_bits`.
function(add_calls bits offset_bits)
  add_library(contract_calls_${bits} OBJECT calls.cu)
  strata_own_target(contract_calls_${bits})
  strata_use_simulator(contract_calls_${bits})
  target_link_libraries(contract_calls_${bits} PRIVATE strata::device_api)
  target_compile_definitions(contract_calls_${bits} PRIVATE
    ITEM=std::uint${bits}_t STRATA_FORCE_${offset_bits}_BIT_OFFSET)
  target_link_libraries(test_04_device_api_contract PRIVATE contract_calls_${bits})
endfunction()

if(STRATA_CHOSEN_BACKEND STREQUAL "cuda")
  add_calls(8 32)
  add_calls(32 32)
  add_calls(64 64)
else()
  add_calls(32 64) # No input here is long enough to ask for those kernels.
endif()
