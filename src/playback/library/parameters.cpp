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
  constexpr std::array suffixes{".x", ".y", ".z", ".w"};
  if (given.is_trigger) {
    return fail("a vector cannot be a trigger");
  }
  if (library.parameters.find(given.name)) {
    return fail("a number has that name too");
  }
  const auto index = static_cast<std::uint32_t>(library.vectors.size());
  const ParameterSpan components{static_cast<std::uint32_t>(library.parameters.size()),
                                 size_of(given.type)};
  Result<void> added = library.vectors.add(given.name).map([&](LibraryVector* vector) {
    vector->components = components;
  });
  const auto [x, y, z] =
      given.initial_vector.value_or(Vec3{given.initial, given.initial, given.initial});
  const std::array<Fixed, 4> initial{x, y, z, 1};
  for (std::size_t axis = 0; added && axis < components.size; ++axis) {
    added = add_number(given.name + suffixes[axis],
                       {.initial = initial[axis], .grid = grid, .vector = index}, library);
  }
  return added;
}

std::string describe_size(std::size_t components) {
  if (components == 4) {
    return "a rotation";
  }
  return components == 1 ? "a number" : "a " + std::to_string(components) + "D vector";
}

}  // namespace

Result<void> add_parameter(const Parameter& parameter, LibraryData& library) {
  if (parameter.type == ParameterType::rotation &&
      (parameter.range || parameter.initial_vector || parameter.initial != 0)) {
    return fail("a rotation has no range, and starts as no turn");
  }
  if (parameter.type > ParameterType::rotation) {
    return fail("its type is not one that exists");
  }
  return ParameterGrid::of(parameter).and_then([&](const ParameterGrid& grid) -> Result<void> {
    if (size_of(parameter.type) != 1) {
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

Result<void> add_parameters(std::span<const Parameter> parameters, LibraryData& library) {
  for (const Parameter& parameter : parameters) {
    if (const Result<void> added = add_parameter(parameter, library); !added) {
      return fail("parameter " + quote(parameter.name), added.error());
    }
  }
  return {};
}

Result<std::uint32_t> find_parameter(const LibraryData& library, std::string_view name,
                                     std::size_t components) {
  ParameterSpan span;
  const std::uint64_t id = hash_text(name);
  if (const std::optional<std::uint32_t> number = library.parameters.find_id(id)) {
    span.first = *number;
  } else if (const std::optional<std::uint32_t> vector = library.vectors.find_id(id)) {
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

Result<Fixed> find_choice(const LibraryData& library, std::string_view name,
                          std::string_view choice) {
  return find_parameter(library, name, 1).and_then([&](std::uint32_t index) -> Result<Fixed> {
    const std::vector<std::string>& choices = library.parameters[index].choices;
    const auto found = std::ranges::find(choices, choice);
    if (found != choices.end()) {
      return Fixed(found - choices.begin() + 1);
    }
    std::string known;
    for (const std::string& one : choices) {
      known += (known.empty() ? "; it takes " : ", ") + quote(one);
    }
    return fail(quote(name) + " takes no request named " + quote(choice) + known);
  });
}

void mark_steering(std::uint32_t parameter, LibraryData& library) {
  const ParameterSpan span = declared_span_of(library, parameter);
  for (std::uint32_t index = span.first; index < span.first + span.size; ++index) {
    library.parameters[index].steers_graph = true;
  }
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
