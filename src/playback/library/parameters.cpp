#include "playback/library/parameters.hpp"

#include <array>

namespace tactus::detail {
namespace {

Result<void> add_number(const std::string& name, LibraryParameter number, LibraryData& library) {
  if (library.vectors.find(name)) {
    return fail("a vector has the name " + quote(name) + " too");
  }
  return library.parameters.add(name).map([&](LibraryParameter* added) {
    static_cast<Named&>(number) = *added;
    number.initial = number.grid.nearest(number.initial);
    *added = number;
  });
}

Result<void> add_vector(const Parameter& given, const ParameterGrid& grid, LibraryData& library) {
  constexpr std::array suffixes{".x", ".y", ".z"};
  if (given.is_trigger) {
    return fail("a vector cannot be a trigger");
  }
  if (library.parameters.find(given.name)) {
    return fail("a number has that name too");
  }
  const auto index = static_cast<std::uint32_t>(library.vectors.size());
  const ParameterSpan components{static_cast<std::uint32_t>(library.parameters.size()),
                                 given.type == ParameterType::vector2 ? 2U : 3U};
  Result<void> added = library.vectors.add(given.name).map([&](LibraryVector* vector) {
    vector->components = components;
  });
  const auto [x, y, z] =
      given.initial_vector.value_or(Vec3{given.initial, given.initial, given.initial});
  const std::array initial{x, y, z};
  for (std::size_t axis = 0; added && axis < components.size; ++axis) {
    added = add_number(given.name + suffixes[axis],
                       {.initial = initial[axis], .grid = grid, .vector = index}, library);
  }
  return added;
}

std::string describe_size(std::size_t components) {
  return components == 1 ? "a number" : "a " + std::to_string(components) + "D vector";
}

}  // namespace

Result<void> add_parameter(const Parameter& parameter, LibraryData& library) {
  if (parameter.type > ParameterType::angle) {
    return fail("its type is not one that exists");
  }
  return ParameterGrid::of(parameter).and_then([&](const ParameterGrid& grid) -> Result<void> {
    if (parameter.type == ParameterType::vector2 || parameter.type == ParameterType::vector3) {
      return add_vector(parameter, grid, library);
    }
    if (parameter.initial_vector) {
      return fail("it has an initial vector, but is not a vector");
    }
    return add_number(
        parameter.name,
        {.initial = parameter.initial, .grid = grid, .is_trigger = parameter.is_trigger}, library);
  });
}

Result<std::uint32_t> find_parameter(const LibraryData& library, std::string_view name,
                                     std::size_t components) {
  ParameterSpan span;
  if (const std::optional<std::uint32_t> number = library.parameters.find(name)) {
    span.first = *number;
  } else if (const std::optional<std::uint32_t> vector = library.vectors.find(name)) {
    span = library.vectors[*vector].components;
  } else {
    return library.parameters.require(name);
  }
  if (span.size != components) {
    return fail("parameter " + quote(name) + " is " + describe_size(span.size) + ", not " +
                describe_size(components));
  }
  return span.first;
}

ParameterSpan declared_span_of(const LibraryData& library, std::uint32_t parameter) {
  const std::uint32_t vector = library.parameters[parameter].vector;
  return vector != none ? library.vectors[vector].components : ParameterSpan{parameter};
}

std::string_view declared_name_of(const LibraryData& library, std::uint32_t parameter) {
  const std::uint32_t vector = library.parameters[parameter].vector;
  return vector != none ? library.vectors[vector].name : library.parameters[parameter].name;
}

}  // namespace tactus::detail
