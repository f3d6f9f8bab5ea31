#include "import/gltf/mesh/primitive.hpp"

#include <numeric>

#include "import/gltf/extensions.hpp"

namespace tactus::detail::gltf {
namespace {

// Lower modes are points and lines.
constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

void add_triangles(std::span<const std::uint32_t> indices, std::size_t mode, Triangles& triangles) {
  for (std::size_t last = 2; last < indices.size(); ++last) {
    if (mode == triangle_fan) {
      triangles.push_back({indices[last - 1], indices[last], indices[0]});
    } else if (mode == triangle_strip && last % 2 == 1) {
      triangles.push_back({indices[last - 2], indices[last], indices[last - 1]});
    } else if (mode == triangle_strip || last % 3 == 2) {
      triangles.push_back({indices[last - 2], indices[last - 1], indices[last]});
    }
  }
}

/// The largest index of its type begins a new strip or fan.
bool is_restart(std::uint32_t index) {
  return index == 0xFF || index == 0xFFFF || index == 0xFFFFFFFF;
}

}  // namespace

Primitive::Primitive(Document& document, Field listed)
    : document_(document),
      listed_(std::move(listed)),
      attributes_(listed_.required("attributes")),
      mode_(listed_["mode"].whole_or(triangle_list)) {
  if (mode_ > triangle_fan) {
    listed_["mode"].refuse_as_not("from 0 to 6");
  }
  const Field compression = listed_.extension(extensions::draco);
  if (!compression || !has("POSITION")) {
    return;
  }
  const bool has_plain_copy =
      !document.requires_extension(extensions::draco) && accessor("POSITION").has_view();
  if (!has_plain_copy) {
    draco_attributes_ = compression.required("attributes");
    draco_.emplace(document.view(compression["bufferView"].whole()), document.budget);
  }
}

bool Primitive::has_no_faces() const {
  return mode_ < triangle_list;
}

bool Primitive::has(std::string_view attribute) const {
  return static_cast<bool>(attributes_[attribute]);
}

Accessor Primitive::accessor(std::string_view attribute) const {
  return {document_, attributes_[attribute]};
}

std::vector<double> Primitive::numbers(std::string_view attribute, std::size_t width) {
  const Accessor listed = accessor(attribute);
  std::vector<double> values;
  if (const Field id = draco_attributes_[attribute]) {
    listed.expect_width(width);
    values = draco_->attribute(id.whole(), width, listed.is_normalized());
    document_.budget.spend(values.size());
  } else {
    values = listed.read(width);
  }
  check_vertices(values.size() / width);
  return values;
}

Attribute<3> Primitive::read_offsets(const Field& target, std::string_view attribute) {
  if (!target[attribute]) {
    return {};
  }
  const std::vector<double> values = Accessor(document_, target[attribute]).read(3);
  check_vertices(values.size() / 3);
  return grouped<3>(values, 3);
}

Triangles Primitive::triangles() {
  if (has_no_faces()) {
    return {};
  }
  const std::vector<std::uint32_t> indices = read_indices();
  const std::size_t mode = draco_ ? triangle_list : mode_;
  Triangles found;
  auto start = indices.begin();
  for (auto index = start; index != indices.end(); ++index) {
    if (*index >= vertices_.value() && mode != triangle_list && is_restart(*index)) {
      add_triangles({start, index}, mode, found);
      start = index + 1;
    } else {
      source::check_index(*index, vertices_.value(), "vertex");
    }
  }
  add_triangles({start, indices.end()}, mode, found);
  return found;
}

void Primitive::check_vertices(std::size_t count) {
  if (vertices_.value_or(count) != count) {
    refuse("it has ", count, " elements for ", *vertices_, " vertices");
  }
  vertices_ = count;
}

std::vector<std::uint32_t> Primitive::read_indices() {
  if (draco_) {
    return draco_->indices();
  }
  if (listed_["indices"]) {
    const Accessor listed(document_, listed_["indices"]);
    return listed.to_indices(listed.read(1));
  }
  std::vector<std::uint32_t> indices(vertices_.value());
  std::iota(indices.begin(), indices.end(), 0U);
  return indices;
}

}  // namespace tactus::detail::gltf
