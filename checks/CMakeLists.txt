driftcheck_module(cli USES bounds parallel report LIBRARIES CLI11::CLI11)
driftcheck_module(ledger USES bounds finding matrix parallel)
driftcheck_module(commands USES cli ledger)

add_custom_target(driftcheck_programs)
function(driftcheck_program name)
  add_executable(${name} programs/main.cpp)
  driftcheck_configure(${name})
  add_dependencies(driftcheck_programs ${name})
  target_link_libraries(${name} PRIVATE driftcheck_commands)
  target_compile_definitions(${name} PRIVATE DRIFTCHECK_ONLY_COMMAND="${ARGN}")
endfunction()

driftcheck_program(driftcheck)
