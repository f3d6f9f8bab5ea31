# Fails unless the shared library LIBRARY needs nothing but the C library.
execute_process(COMMAND ${READELF} --dynamic ${LIBRARY} OUTPUT_VARIABLE dynamic
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "NEEDED[^\n]*" needed "${dynamic}")
if(NOT needed MATCHES "libc\\.so")
  message(FATAL_ERROR "The C library is not listed, so this output is not understood: ${dynamic}")
endif()
list(FILTER needed EXCLUDE REGEX "\\[(libc\\.so|libm\\.so|ld-linux)")
if(needed)
  message(FATAL_ERROR "The runtime needs more than the C library: ${needed}")
endif()
