#include "crowd/crowd_section.hpp"

#include "crowd/floats.hpp"
#include "crowd/split_table.hpp"
#include "crowd/texels.hpp"
#include "pack/pack_data.hpp"
#include "pack/tracks.hpp"

namespace tactus {
namespace detail {
namespace {

constexpr std::uint32_t crowd_layout_version = 1;
constexpr std::size_t max_surfaces = 65'536;

template <std::size_t Count>
std::array<float, Count> read_floats(ByteReader& reader) {
  const auto numbers = reader.read<std::array<float, Count>>();
  reader.require(floats::are_usable(numbers), "it holds a number that is not usable");
  return numbers;
}

float read_float(ByteReader& reader) {
  return read_floats<1>(reader)[0];
}

Bounds read_bounds(ByteReader& reader) {
  return {read_floats<3>(reader), read_floats<3>(reader)};
}

std::optional<std::uint32_t> read_optional_index(ByteReader& reader) {
  const auto index = reader.read<std::uint32_t>();
  return index == none ? std::nullopt : std::optional(index);
}

void write_material(ByteWriter& writer, const Material& material) {
  writer.write(material.color);
  writer.write(material.emission);
  writer.write(std::array{material.metallic, material.roughness, material.normal_scale,
                          material.alpha_cutoff});
  writer.write(material.alpha);
  writer.write(std::array{material.is_double_sided, material.is_unlit, material.is_pixelated});
  for (const auto image : Material::images) {
    writer.write((material.*image).value_or(none));
  }
}

Material read_material(ByteReader& reader, std::size_t image_count) {
  Material material{.color = read_floats<4>(reader),
                    .emission = read_floats<3>(reader),
                    .metallic = read_float(reader),
                    .roughness = read_float(reader),
                    .normal_scale = read_float(reader),
                    .alpha_cutoff = read_float(reader),
                    .alpha = reader.read_choice(Material::Alpha::blend),
                    .is_double_sided = reader.read_choice(true),
                    .is_unlit = reader.read_choice(true),
                    .is_pixelated = reader.read_choice(true)};
  for (const auto image : Material::images) {
    material.*image = read_optional_index(reader);
    if (material.*image >= image_count) {
      reader.set_fault("a material refers to an image that is not there");
    }
  }
  return material;
}

bool is_sound(const CrowdVertex& vertex, const CrowdModel& model) {
  using Numbers = std::span<const float>;
  const std::array<Numbers, 6> numbers{vertex.position, vertex.normal, vertex.tangent,
                                       vertex.uv,       vertex.color,  vertex.weights};
  return std::ranges::all_of(numbers, floats::are_usable) &&
         std::ranges::max(vertex.columns) < model.column_count;
}

void write_surface(ByteWriter& writer, const CrowdSurface& surface) {
  write_material(writer, surface.material);
  writer.write(surface.source_material.value_or(none));
  writer.write(std::array{surface.is_flat, surface.has_colors});
  writer.write_list(surface.vertices);
  for (const std::vector<std::uint32_t>& indices : surface.levels) {
    writer.write_list(indices);
  }
}

/// The model has its levels, columns and images.
CrowdSurface read_surface(ByteReader& reader, const CrowdModel& model) {
  CrowdSurface surface{.material = read_material(reader, model.images.size()),
                       .source_material = read_optional_index(reader),
                       .is_flat = reader.read_choice(true),
                       .has_colors = reader.read_choice(true),
                       .vertices = reader.read_list<CrowdVertex>()};
  const auto is_good = [&](const CrowdVertex& vertex) { return is_sound(vertex, model); };
  reader.require(std::ranges::all_of(surface.vertices, is_good), "a vertex is not valid");
  while (surface.levels.size() < model.level_count) {
    const auto& indices = surface.levels.emplace_back(reader.read_list<std::uint32_t>());
    if (indices.empty() || indices.size() % 3 != 0 ||
        std::ranges::max(indices) >= surface.vertices.size()) {
      reader.set_fault("a level of detail is not a list of triangles");
    }
  }
  return surface;
}

bool has_mappings(const CrowdSurface& surface) {
  return !surface.second_uvs.empty() || surface.material.mappings != Material().mappings;
}

void write_mappings(ByteWriter& writer, const CrowdSurface& surface) {
  for (const Material::Mapping& mapping : surface.material.mappings) {
    writer.write(std::array{mapping.wrap_u, mapping.wrap_v});
    writer.write(mapping.uses_second_uvs);
  }
  writer.write_list(surface.second_uvs);
}

void read_mappings(ByteReader& reader, CrowdSurface& surface) {
  for (Material::Mapping& mapping : surface.material.mappings) {
    mapping = {.wrap_u = reader.read_choice(Material::Wrap::mirror),
               .wrap_v = reader.read_choice(Material::Wrap::mirror),
               .uses_second_uvs = reader.read_choice(true)};
  }
  surface.second_uvs = reader.read_list<Float2>();
  const bool fits =
      surface.second_uvs.empty() || surface.second_uvs.size() == surface.vertices.size();
  reader.require(fits && std::ranges::all_of(surface.second_uvs, floats::are_usable),
                 "its second UVs are not valid");
}

/// Returns how many frames they have.
std::size_t read_clips(ByteReader& reader, std::size_t count, CrowdModel& model) {
  std::size_t frames = 0;
  while (model.clips.size() < count) {
    model.clips.push_back(
        {static_cast<std::uint32_t>(frames),
         static_cast<std::uint32_t>(reader.read_count(max_crowd_frames - frames, "frames")),
         read_bounds(reader), read_float(reader), reader.read_choice(true)});
    reader.require(model.clips.back().frame_count != 0, "a clip has no frames");
    frames += model.clips.back().frame_count;
  }
  return frames;
}

void read_frames(ByteReader& reader, std::size_t frame_count, CrowdModel& model) {
  const std::uint64_t needed = words_of_frames(model, frame_count);
  const std::size_t count = reader.read_count(TextureWriter::max_texels, "words of frames");
  const ByteSpan bytes = reader.read_bytes(std::uint64_t{count} * sizeof(std::uint32_t));
  if (reader.ok()) {
    model.frames = make_frames(model.mode, count);
  }
  if (!reader.ok() || count < needed || count != model.frames.words().size()) {
    reader.set_fault("its frames do not match its clips");
    return;
  }
  TextureWriter(model.frames).write(0, bytes);
}

void read_bones(ByteReader& reader, const Pack& pack, CrowdModel& model) {
  Result<Skin> bones = decode_skin(reader.read_list<std::byte>(), pack.rig().data());
  if (!bones) {
    reader.set_fault(bones.error().message);
  } else if (bones->bindings.size() != (model.mode == CrowdMode::bone ? model.column_count : 0)) {
    reader.set_fault("its bones do not match its frames");
  } else {
    model.bones = std::move(*bones);
  }
}

void read_extra_frames(ByteReader& reader, std::size_t even_frames, CrowdModel& model) {
  std::size_t frames = even_frames;
  for (CrowdClip& clip : model.clips) {
    clip.extra_frame_count =
        static_cast<std::uint32_t>(reader.read_count(max_crowd_frames - frames, "frames"));
    frames += clip.extra_frame_count;
  }
  if (frames == even_frames) {
    return;
  }
  const std::uint64_t table = words_of_frames(model, frames);
  model.split_table = static_cast<std::uint32_t>(table);
  if (table + frames > model.frames.words().size() ||
      !is_split_table_sound(model, even_frames, frames)) {
    reader.set_fault("its extra frames do not match its clips");
  }
}

/// A model that has no extra frames and no mappings has no tail.
void write_tail(ByteWriter& writer, const CrowdModel& model) {
  if (model.split_table == 0 && std::ranges::none_of(model.surfaces, has_mappings)) {
    return;
  }
  for (const CrowdClip& clip : model.clips) {
    writer.write(clip.extra_frame_count);
  }
  for (const CrowdSurface& surface : model.surfaces) {
    write_mappings(writer, surface);
  }
}

void read_tail(ByteReader& reader, std::size_t even_frames, CrowdModel& model) {
  if (!reader.ok() || reader.finish()) {
    return;
  }
  read_extra_frames(reader, even_frames, model);
  for (CrowdSurface& surface : model.surfaces) {
    read_mappings(reader, surface);
  }
}

Result<CrowdModel> decode_crowd(ByteSpan bytes, const Pack& pack) {
  ByteReader reader(bytes);
  if (const auto layout = reader.read<std::uint32_t>(); layout != crowd_layout_version) {
    return fail("it has layout " + std::to_string(layout) + ", but this build reads layout " +
                std::to_string(crowd_layout_version) + "; bake it again");
  }
  CrowdModel model;
  model.mode = reader.read_choice(CrowdMode::bone);
  model.level_count = reader.read_count(CrowdModel::max_levels, "levels of detail");
  model.column_count = static_cast<std::uint32_t>(reader.read_count(1U << 24U, "columns"));
  model.range = read_bounds(reader);
  model.basis_range = read_float(reader);
  model.size = read_float(reader);
  model.reach = read_float(reader);
  read_bones(reader, pack, model);
  const std::size_t even_frames = read_clips(reader, pack.clips().size() + 1, model);
  read_frames(reader, even_frames, model);
  reader.read_each(model.images, max_surfaces, "images",
                   [&](Bytes& image) { image = reader.read_list<std::byte>(); });
  reader.read_each(model.surfaces, max_surfaces, "surfaces",
                   [&](CrowdSurface& surface) { surface = read_surface(reader, model); });
  reader.require(model.level_count != 0 && !model.surfaces.empty() && model.size > 0,
                 "it has nothing to draw");
  read_tail(reader, even_frames, model);
  return reader.finish().map([&] { return std::move(model); });
}

}  // namespace

Bytes encode_crowd(const CrowdModel& model) {
  ByteWriter writer;
  writer.write(crowd_layout_version);
  writer.write(model.mode);
  writer.write_count(model.level_count);
  writer.write(model.column_count);
  writer.write(model.range);
  writer.write(std::array{model.basis_range, model.size, model.reach});
  writer.write_list(encode_skin(model.bones));
  for (const CrowdClip& clip : model.clips) {
    writer.write(clip.frame_count);
    writer.write(clip.bounds);
    writer.write(clip.error);
    writer.write(clip.is_live);
  }
  writer.write_count(model.frames.words().size());
  writer.write_bytes(std::as_bytes(model.frames.words()));
  writer.write_each(model.images, [&](const Bytes& image) { writer.write_list(image); });
  writer.write_each(model.surfaces, [&](const CrowdSurface& one) { write_surface(writer, one); });
  write_tail(writer, model);
  return writer.take();
}

}  // namespace detail

std::size_t CrowdModel::triangle_count(std::size_t level) const {
  std::size_t count = 0;
  for (const CrowdSurface& surface : surfaces) {
    count += surface.levels[level].size() / 3;
  }
  return count;
}

double CrowdModel::error_mm(const CrowdClip& clip) const {
  return 2000 * static_cast<double>(clip.error / size);
}

double CrowdModel::worst_error_mm() const {
  return error_mm(std::ranges::max(clips, {}, &CrowdClip::error));
}

bool CrowdModel::is_in(const Pack& pack) {
  return detail::find_kept_section(pack, detail::crowd_section) != nullptr;
}

Result<CrowdModel> CrowdModel::read(const Pack& pack) {
  const detail::Bytes* bytes = detail::find_kept_section(pack, detail::crowd_section);
  if (bytes == nullptr) {
    return fail("it was not baked for crowds; use \"tactus bake --crowd\" or Bake Crowd");
  }
  Result<CrowdModel> model = detail::decode_crowd(*bytes, pack);
  return model ? std::move(model) : fail("its crowd data is not valid", model.error());
}

}  // namespace tactus
