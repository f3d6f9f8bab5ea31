// The parts of a model that only a crowd draws. A fault in one loses just that part.

#include <cmath>

#include "import/gltf/scene.hpp"
#include "math/text.hpp"
#include "source/checks.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::gltf {
namespace {

class AttributeReader {
 public:
  AttributeReader(Document& document, std::size_t vertices, std::string label,
                  std::vector<std::string>& warnings)
      : document_(document), vertices_(vertices), label_(std::move(label)), warnings_(warnings) {}

  /// Empty if it is absent or faulty. A missing fourth number is 1.
  template <std::size_t Width>
  std::vector<std::array<double, Width>> read(const std::map<std::string, int>& attributes,
                                              const std::string& name) {
    const auto found = attributes.find(name);
    if (found == attributes.end() || vertices_ == 0) {
      return {};
    }
    auto items = catch_refusal([&] { return read_accessor<Width>(found->second); });
    if (!items && !std::exchange(has_warned_, true)) {
      warnings_.push_back(words(label_, ": its ", name, " is left out: ", items.error().message));
    }
    return std::move(items).value_or(std::vector<std::array<double, Width>>());
  }

 private:
  template <std::size_t Width>
  std::vector<std::array<double, Width>> read_accessor(int index) {
    const int type = at(document_.model().accessors, index, "accessor").type;
    const std::size_t width = Width == 4 && type == TINYGLTF_TYPE_VEC3 ? 3 : Width;
    const std::vector<double> numbers = document_.read(index, width);
    if (numbers.size() != vertices_ * width) {
      refuse("it does not match the ", vertices_, " vertices");
    }
    source::check_numbers(numbers);
    std::vector<std::array<double, Width>> items(vertices_);
    for (std::size_t vertex = 0; vertex < vertices_; ++vertex) {
      items[vertex].back() = 1;
      std::copy_n(&numbers[vertex * width], width, items[vertex].begin());
    }
    return items;
  }

  Document& document_;
  std::size_t vertices_;
  std::string label_;
  std::vector<std::string>& warnings_;
  bool has_warned_ = false;
};

void map_uvs(const UvMapping& mapping, std::vector<source::Vector2>& uvs) {
  const double sine = std::sin(mapping.rotation);
  const double cosine = std::cos(mapping.rotation);
  for (source::Vector2& uv : uvs) {
    const double u = uv[0] * mapping.scale[0];
    const double v = uv[1] * mapping.scale[1];
    uv = {mapping.offset[0] + cosine * u + sine * v, mapping.offset[1] - sine * u + cosine * v};
  }
}

void dress_surface(AttributeReader& reader, const tinygltf::Primitive& primitive,
                   const UvMapping& mapping, source::Surface& surface) {
  surface.normals = reader.read<3>(primitive.attributes, "NORMAL");
  surface.tangents = reader.read<4>(primitive.attributes, "TANGENT");
  surface.colors = reader.read<4>(primitive.attributes, "COLOR_0");
  surface.uvs = reader.read<2>(primitive.attributes, words("TEXCOORD_", mapping.set));
  map_uvs(mapping, surface.uvs);
  for (const std::map<std::string, int>& target : primitive.targets) {
    surface.morph_normals.push_back(reader.read<3>(target, "NORMAL"));
  }
}

/// So that a model cannot have any other file copied into a pack.
bool is_picture(std::span<const std::byte> bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  return text.starts_with("\x89PNG") || text.starts_with("\xFF\xD8\xFF") ||
         (text.size() > 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP");
}

Buffer load_image(Document& document, const ImageSource& image, const std::filesystem::path& folder,
                  Imported& imported) {
  Buffer bytes;
  if (image.view) {
    bytes = document.read_view(*image.view);
  } else if (image.uri && image.uri->starts_with("data:")) {
    bytes = decode_data_uri(*image.uri);
  } else if (image.uri) {
    const std::filesystem::path file = find_file(*image.uri, folder);
    bytes = or_refuse(read_file(file));
    imported.files.push_back(file);
  }
  return is_picture(bytes) ? bytes : Buffer();
}

}  // namespace

void read_appearance(Document& document, const Looks& looks, const std::filesystem::path& folder,
                     Imported& imported) {
  source::Model& model = imported.model;
  model.materials = looks.materials;
  for (std::size_t index = 0; index < model.meshes.size(); ++index) {
    source::Mesh& mesh = model.meshes[index];
    const std::vector<tinygltf::Primitive>& primitives = document.model().meshes[index].primitives;
    for (std::size_t part = 0; part < mesh.surfaces.size(); ++part) {
      source::Surface& surface = mesh.surfaces[part];
      surface.material = looks.used[index][part];
      AttributeReader reader(document, surface.positions.size(), "mesh " + quote(mesh.name),
                             imported.warnings);
      dress_surface(reader, primitives[part],
                    surface.material ? looks.mappings[*surface.material] : UvMapping(), surface);
    }
  }
  // A file can name one image again and again.
  std::size_t total = 0;
  for (const ImageSource& image : looks.images) {
    source::Image& loaded = model.images.emplace_back(source::Image{printable(image.name)});
    if (total < limits::file_bytes / 4) {
      loaded.bytes = catch_refusal([&] {
                       return load_image(document, image, folder, imported);
                     }).value_or(Buffer());
      total += loaded.bytes.size();
    }
  }
}

}  // namespace tactus::detail::gltf
