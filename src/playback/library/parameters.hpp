#pragma once

#include <string_view>

#include "playback/library/library_data.hpp"

// A library's parameters. A vector is one for each component, so the state has only numbers.
namespace tactus::detail {

Result<void> add_parameter(const Parameter& parameter, LibraryData& library);

/// The index of its first component. It fails unless it has that many.
Result<std::uint32_t> find_parameter(const LibraryData& library, std::string_view name,
                                     std::size_t components);

// For a component of a vector, these give the whole vector's.
ParameterSpan declared_span_of(const LibraryData& library, std::uint32_t parameter);
std::string_view declared_name_of(const LibraryData& library, std::uint32_t parameter);

Result<void> add_parameters(std::span<const Parameter> parameters, LibraryData& library);

/// The value of a request.
Result<Fixed> find_choice(const LibraryData& library, std::string_view name,
                          std::string_view choice);

/// Notes that a graph reads a parameter, and so all of its vector.
void mark_steering(std::uint32_t parameter, LibraryData& library);

}  // namespace tactus::detail
