// Comes before every file that clang-cl compiles, and fits libc++ to MinGW-w64's C library.
#pragma once

#ifdef __cplusplus
#include <__config>

// libc++ takes MSVC's ABI to mean Microsoft's C library.
#undef _LIBCPP_MSVCRT
#endif

// MinGW's compilers define this, where MSVC leaves it to <windows.h>.
#ifdef _M_IX86
#define _X86_ 1
#endif

// The compiler declares these too, and differently.
#define __intrinsic_setjmp mingw_setjmp
#define __intrinsic_setjmpex mingw_setjmpex
#include <setjmp.h>
#undef __intrinsic_setjmp
#undef __intrinsic_setjmpex
