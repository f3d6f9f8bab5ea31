#include "crowd/crowd_section.hpp"

#include "crowd/split_table.hpp"
#include "crowd/surface_section.hpp"
#include "pack/format/skin_section.hpp"
#include "pack/pack_data.hpp"

namespace tactus {
namespace detail {
namespace {

constexpr std::uint32_t crowd_layout_version = 1;
constexpr std::size_t max_surfaces = 65'536;

Bounds read_bounds(ByteReader& reader) {
  return {read_floats<3>(reader), read_floats<3>(reader)};
}

/// Returns how many frames they have.
std::size_t read_clips(ByteReader& reader, std::size_t count, CrowdModel& model) {
  std::size_t frames = 0;
  while (model.clips.size() < count) {
    model.clips.push_back(
        {static_cast<std::uint32_t>(frames),
         static_cast<std::uint32_t>(reader.read_count(CrowdModel::max_frames - frames, "frames")),
         read_bounds(reader), read_float(reader), reader.read_choice(true)});
    if (model.clips.back().frame_count == 0) {
      reader.set_fault("a clip has no frames");
    }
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
        static_cast<std::uint32_t>(reader.read_count(CrowdModel::max_frames - frames, "frames"));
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
  for (std::size_t left = reader.read_count(max_surfaces, "images"); left > 0; --left) {
    model.images.push_back(reader.read_list<std::byte>());
  }
  const std::size_t surface_count = reader.read_count(max_surfaces, "surfaces");
  while (model.surfaces.size() < surface_count && reader.ok()) {
    model.surfaces.push_back(read_surface(reader, model));
  }
  if (model.level_count == 0 || model.surfaces.empty() || !(model.size > 0)) {
    reader.set_fault("it has nothing to draw");
  }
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
  writer.write_count(model.images.size());
  for (const Bytes& image : model.images) {
    writer.write_list(image);
  }
  writer.write_count(model.surfaces.size());
  for (const CrowdSurface& surface : model.surfaces) {
    write_surface(writer, surface);
  }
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
  return detail::find_drawn_section(pack, detail::crowd_section) != nullptr;
}

Result<CrowdModel> CrowdModel::read(const Pack& pack) {
  const detail::Bytes* bytes = detail::find_drawn_section(pack, detail::crowd_section);
  if (bytes == nullptr) {
    return fail("it was not baked for crowds; use \"tactus bake --crowd\" or Bake Crowd");
  }
  Result<CrowdModel> model = detail::decode_crowd(*bytes, pack);
  return model ? std::move(model) : fail("its crowd data is not valid", model.error());
}

}  // namespace tactus
