# For the toolchain files. It runs their tests under Wine.
set(CMAKE_CROSSCOMPILING_EMULATOR
  env WINEPREFIX=${CMAKE_BINARY_DIR}/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # Without its debugger, a crash ends the test instead of waiting in a dialog.
    WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe,winemenubuilder.exe=
    wine)
