#include "import/gltf/mesh/textures.hpp"

#include "import/gltf/extensions.hpp"
#include "math/text.hpp"
#include "pack/bytes.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::gltf {
namespace {

/// It also keeps a model from having any other file copied into a pack.
void check_is_picture(BufferSpan bytes) {
  const std::string_view text = as_text(bytes);
  const bool is_png = text.starts_with("\x89PNG");
  const bool is_jpeg = text.starts_with("\xFF\xD8\xFF");
  const bool is_webp = text.size() > 12 && text.starts_with("RIFF") && text.substr(8, 4) == "WEBP";
  if (text.starts_with("\xABKTX")) {
    refuse("it is KTX2 (KHR_texture_basisu), and only PNG, JPEG and WebP are supported");
  }
  if (!is_png && !is_jpeg && !is_webp) {
    refuse("it is not a PNG, JPEG or WebP picture");
  }
  if (is_png && text.rfind("IEND") == std::string_view::npos) {
    refuse("it is cut short");
  }
}

Material::Wrap wrap_of(const Field& code) {
  constexpr std::size_t repeat = 10497;
  constexpr std::size_t clamp_to_edge = 33071;
  constexpr std::size_t mirrored_repeat = 33648;
  switch (code.whole_or(repeat)) {
    case repeat:
      return Material::Wrap::repeat;
    case clamp_to_edge:
      return Material::Wrap::clamp;
    case mirrored_repeat:
      return Material::Wrap::mirror;
    default:
      code.refuse_as_not(words(repeat, ", ", clamp_to_edge, " or ", mirrored_repeat));
  }
}

void read_sampler(const Field& sampler, TextureUse& use) {
  constexpr std::size_t nearest = 9728;
  use.is_pixelated = sampler["magFilter"].whole_or(0) == nearest;
  use.wrap_u = wrap_of(sampler["wrapS"]);
  use.wrap_v = wrap_of(sampler["wrapT"]);
}

UvSource uv_source_of(const Field& reference) {
  const Field transform = reference.extension(extensions::texture_transform);
  return {.set = transform["texCoord"].whole_or(reference["texCoord"].whole_or(0)),
          .offset = transform["offset"].numbers_or<2>({0, 0}),
          .scale = transform["scale"].numbers_or<2>({1, 1}),
          .rotation = transform["rotation"].number_or(0)};
}

}  // namespace

std::optional<TextureUse> Textures::use(const Field& reference, const std::string& place) {
  std::optional<std::size_t> index;
  document_.attempt_for_crowd(
      place, [&] { index = document_.checked(lists::textures, reference["index"].whole()); });
  if (!index) {
    return std::nullopt;
  }
  if (!textures_.contains(*index)) {
    textures_[*index] = read_texture(*index);
  }
  std::optional<TextureUse> found = textures_[*index];
  if (found) {
    document_.attempt_for_crowd(place + ": its mapping",
                                [&] { found->uvs = uv_source_of(reference); });
    warn_of_drawn_extensions(document_, place, reference);
  }
  return found;
}

std::optional<TextureUse> Textures::read_texture(std::size_t index) {
  const Field texture = document_.item(lists::textures, index);
  const std::string label = words("texture ", index);
  Result<std::uint32_t> chosen;
  if (!document_.attempt_for_crowd(label, [&] { chosen = choose_image(texture); })) {
    return std::nullopt;
  }
  if (!chosen) {
    // The image is its place, so that textures which share it give one warning.
    document_.mesh_warnings.add(chosen.error().message, "; it is left out");
    return std::nullopt;
  }
  TextureUse found{.image = *chosen};
  document_.attempt_for_crowd(label + ": its sampler", [&] {
    if (const Field sampler = texture["sampler"]) {
      read_sampler(document_.item(lists::samplers, sampler.whole()), found);
    }
  });
  warn_of_drawn_extensions(document_, label, texture);
  return found;
}

Result<std::uint32_t> Textures::choose_image(const Field& texture) {
  std::vector<Field> sources{texture["source"]};
  for (const std::string_view name : extensions::image_formats) {
    sources.push_back(texture.extension(name)["source"]);
  }
  std::erase_if(sources, [](const Field& source) { return !source; });
  if (sources.empty()) {
    refuse("it has no image");
  }
  for (const Field& source : sources) {
    if (Result<std::uint32_t> loaded = image(source.whole())) {
      return loaded;
    }
  }
  return image(sources.front().whole());
}

Result<std::uint32_t> Textures::image(std::size_t index) {
  if (!loaded_.contains(index)) {
    const Field listed = document_.item(lists::images, index);
    const std::string_view uri = listed.json()["uri"].verbatim();
    const bool is_file = !uri.empty() && !uri.starts_with("data:");
    const std::string label = is_file ? "image " + quote(uri) : words("image ", index);
    loaded_.emplace(index, catch_input_error([&] {
                      Buffer bytes =
                          within(label + " could not be read", [&] { return load(listed); });
                      images_.push_back({is_file ? printable(uri) : label, std::move(bytes)});
                      return static_cast<std::uint32_t>(images_.size() - 1);
                    }));
  }
  const Result<std::uint32_t>& loaded = loaded_.at(index);
  if (!loaded && loaded.error().message.ends_with(out_of_memory)) {
    throw OutOfMemory(loaded.error().message);
  }
  return loaded;
}

Buffer Textures::load(const Field& image) {
  // A file can name one image again and again.
  constexpr std::size_t most_bytes = limits::file_bytes / 4;
  if (total_bytes_ >= most_bytes) {
    refuse("the earlier images already take ", most_bytes >> 20U, " MiB, which is the limit");
  }
  Buffer bytes;
  if (image["bufferView"]) {
    const BufferSpan view = document_.view(image["bufferView"].whole());
    bytes.assign(view.begin(), view.end());
  } else if (const std::string_view uri = image["uri"].text(); uri.starts_with("data:")) {
    bytes = decode_data_uri(uri);
  } else {
    const std::filesystem::path file = find_file(uri, document_.folder());
    bytes = or_refuse(read_file(file));
    document_.files.push_back(file);
  }
  total_bytes_ += bytes.size();
  check_is_picture(bytes);
  return bytes;
}

}  // namespace tactus::detail::gltf
