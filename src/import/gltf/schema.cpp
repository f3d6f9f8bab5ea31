#include "import/gltf/schema.hpp"

namespace tactus::detail::gltf {
namespace {

Field index(std::string_view name) {
  return {.name = name, .type = Type::index};
}

Field text(std::string_view name) {
  return {.name = name, .type = Type::text};
}

Field object(std::string_view name, std::vector<Field> members) {
  return {.name = name, .members = std::move(members)};
}

Field list(Field item, int length = Field::any_length) {
  item.length = length;
  return item;
}

Field numbers(std::string_view name, int length = Field::any_length) {
  return list({.name = name, .type = Type::number}, length);
}

Field required(Field field) {
  field.required = true;
  return field;
}

Field buffers() {
  return list(object("buffers", {text("uri"), required(index("byteLength"))}));
}

Field buffer_views() {
  return list(object("bufferViews", {required(index("buffer")), index("byteOffset"),
                                     required(index("byteLength")), index("byteStride")}));
}

Field accessors() {
  const Field view = required(index("bufferView"));
  const Field offset = index("byteOffset");
  const Field component_type = required(index("componentType"));
  const Field count = required(index("count"));
  const Field sparse =
      object("sparse", {count, required(object("indices", {view, offset, component_type})),
                        required(object("values", {view, offset}))});
  const Field normalized{.name = "normalized", .type = Type::boolean};
  return list(object("accessors", {index("bufferView"), offset, component_type, count,
                                   required(text("type")), normalized, sparse}));
}

Field meshes() {
  const Field attributes{.name = "attributes", .type = Type::index_map};
  const Field targets{.name = "targets", .type = Type::index_map};
  const Field primitive =
      object("primitives", {required(attributes), index("indices"), index("mode"), list(targets)});
  return list(object("meshes", {text("name"), required(list(primitive)), numbers("weights")}));
}

Field nodes() {
  return list(object("nodes", {text("name"), list(index("children")), index("mesh"), index("skin"),
                               numbers("matrix", 16), numbers("translation", 3),
                               numbers("rotation", 4), numbers("scale", 3), numbers("weights")}));
}

Field skins() {
  return list(object(
      "skins", {text("name"), required(list(index("joints"))), index("inverseBindMatrices")}));
}

Field animations() {
  const Field pointer =
      object("extensions", {object("KHR_animation_pointer", {required(text("pointer"))})});
  const Field target = object("target", {index("node"), required(text("path")), pointer});
  const Field channel = object("channels", {required(index("sampler")), required(target)});
  const Field sampler = object(
      "samplers", {required(index("input")), required(index("output")), text("interpolation")});
  return list(
      object("animations", {text("name"), required(list(channel)), required(list(sampler))}));
}

}  // namespace

const Field& document_schema() {
  static const Field schema = object(
      "", {required(object("asset", {required(text("version"))})), list(text("extensionsRequired")),
           buffers(), buffer_views(), accessors(), meshes(), nodes(), skins(), animations(),
           list(object("scenes", {list(index("nodes"))}))});
  return schema;
}

}  // namespace tactus::detail::gltf
