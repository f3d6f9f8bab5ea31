#pragma once

// What an x86 processor and its operating system can run. On any other, these are false.
namespace tactus::detail {

bool has_sse4();

/// With the extensions that Highway's AVX2 code also uses.
bool has_avx2();

}  // namespace tactus::detail
