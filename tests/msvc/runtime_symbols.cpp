// What code for MSVC's ABI expects from Microsoft's static libraries.

extern "C" {

/// Any code that uses floats refers to it.
int tactus_floats_used = 0;

/// MinGW-w64 initialises thread-local variables as a thread starts, and never on demand.
thread_local bool tactus_thread_is_ready = true;

/// Type descriptors point at type_info's table of virtual functions, and nothing calls through it.
void* tactus_type_info_table[1] = {};
}
