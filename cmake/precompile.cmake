# Parses the common standard headers, and any others given, once for a target with many files.
function(tactus_precompile target)
  if(TACTUS_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <functional> <map> <memory>
      <optional> <span> <string> <unordered_map> <variant> <vector> <tl/expected.hpp> ${ARGN})
  endif()
endfunction()
