// What crowd/drawer.gd is given to draw, and the reference shader for the tests.

#include <numeric>

#include "crowd/crowd_node.hpp"
#include "crowd/surface_arrays.hpp"
#include "errors.hpp"
#include "tactus/crowd/shader_twin.hpp"

namespace tactus::godot {
namespace {

/// Six planes, the eye, the node's scale, and the zoom.
constexpr std::size_t numbers_in_view = 29;

gd::Vector3 to_vector(const Float3& numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

std::int64_t to_count(std::size_t count) {
  return static_cast<std::int64_t>(count);
}

gd::Dictionary describe_surface(const CrowdSurface& surface, bool has_shine) {
  gd::Dictionary fields = describe_material(surface.material);
  fields.set("arrays", to_surface_arrays(surface));
  fields.set("levels", gd::array_of(surface.levels, to_index_array));
  fields.set("source_material", index_or_nil(surface.source_material));
  fields.set("is_flat", surface.is_flat);
  fields.set("has_colors", surface.has_colors);
  fields.set("has_shine", has_shine);
  return fields;
}

gd::Dictionary describe_model(const CrowdState& state) {
  const CrowdModel& model = state.crowd.model();
  const auto describe = [&](const CrowdSurface& surface) {
    return describe_surface(surface, !state.is_bedrock_model);
  };
  const auto to_bytes = [](std::span<const std::byte> image) { return gd::PackedByteArray(image); };
  const gd::Dictionary uniforms{{"tactus_has_bones", model.mode == CrowdMode::bone},
                                {"tactus_columns", std::int64_t{model.column_count}},
                                {"tactus_split_table", std::int64_t{model.split_table}},
                                {"tactus_low", to_vector(model.range.low)},
                                {"tactus_high", to_vector(model.range.high)},
                                {"tactus_basis_range", static_cast<double>(model.basis_range)}};
  return {{"surfaces", gd::array_of(model.surfaces, describe)},
          {"images", gd::array_of(model.images, to_bytes)},
          {"uniforms", uniforms}};
}

/// Adds nothing if no layer needs uploading. `key` is a uniform's name, or a batch's index.
void add_upload(gd::Dictionary& uploads, const gd::Variant& key, const CrowdTexture& texture,
                bool is_whole) {
  std::vector<std::size_t> indices = texture.changed_layers();
  if (is_whole) {
    indices.resize(texture.layer_count());
    std::iota(indices.begin(), indices.end(), 0);
  }
  if (indices.empty()) {
    return;
  }
  gd::Dictionary layers;
  for (const std::size_t index : indices) {
    layers.set(to_count(index), gd::PackedByteArray(texture.layer(index)));
  }
  const gd::Dictionary upload{{"format", static_cast<std::int64_t>(texture.format())},
                              {"layer_bits", texture.layer_bits()},
                              {"layer_count", to_count(texture.layer_count())},
                              {"layers", layers}};
  uploads.set(key, upload);
}

gd::Dictionary take_uploads(Crowd& crowd, bool is_whole) {
  gd::Dictionary uploads;
  if (is_whole) {
    add_upload(uploads, "tactus_frames", crowd.model().frames, true);
  }
  const CrowdDrawing& drawing = crowd.drawing();
  add_upload(uploads, "tactus_placements", drawing.placements, is_whole);
  add_upload(uploads, "tactus_records", drawing.records, is_whole);
  add_upload(uploads, "tactus_palettes", drawing.palettes, is_whole);
  for (std::size_t batch = 0; batch < drawing.batches.size(); ++batch) {
    add_upload(uploads, to_count(batch), drawing.batches[batch].members, is_whole);
  }
  crowd.forget_changes();
  return uploads;
}

/// With no numbers, there is no camera.
CrowdView make_view(const CrowdNode::Settings& settings, std::span<const float> numbers) {
  CrowdView view{.detail_distance = 0,
                 .max_exact_members = static_cast<std::size_t>(settings.max_exact)};
  if (numbers.size() != numbers_in_view) {
    return view;
  }
  for (std::size_t plane = 0; settings.culls && plane < view.planes.size(); ++plane) {
    std::ranges::copy(numbers.subspan(4 * plane, 4), view.planes[plane].begin());
  }
  std::array<float, 5> rest{};
  std::ranges::copy(numbers.last(rest.size()), rest.begin());
  const auto [x, y, z, scale, zoom] = rest;
  view.eye = {x, y, z};
  view.detail_distance = static_cast<float>(settings.detail_distance) * zoom;
  view.shadow_reach =
      settings.casts_shadows ? static_cast<float>(settings.shadow_reach) / scale : 0;
  view.extra_cull_margin = static_cast<float>(settings.margin) / scale;
  view.exact_distance = static_cast<float>(settings.exact_distance) / scale;
  return view;
}

gd::Dictionary take_frame(CrowdNode& node, const gd::PackedFloat32Array& view) {
  gd::Dictionary frame;
  const std::shared_ptr<CrowdState> state = node.find_state();
  if (!state) {
    return frame;
  }
  node.view = make_view(node.settings, view.items());
  state->update_drawing(node.view, node.tick_fraction);
  const bool has_mirrored = state->crowd.drawing().has_mirrored;
  if (std::exchange(node.draws_mirrored, has_mirrored) != has_mirrored) {
    node.redraw();
  }
  const bool is_new = !std::exchange(node.is_drawer_current, true);
  if (is_new) {
    frame.set("has_mirrored", node.draws_mirrored);
    frame.set("model", describe_model(*state));
  }
  const CrowdDrawing& drawing = state->crowd.drawing();
  frame.set("uploads", take_uploads(state->crowd, is_new));
  frame.set("counts", gd::array_of<gd::PackedInt64Array>(drawing.batches, &CrowdBatch::count));
  frame.set("clock", std::int64_t{drawing.clock});
  frame.set("exact", to_count(drawing.exact_count));
  frame.set("low", to_vector(drawing.bounds.low));
  frame.set("high", to_vector(drawing.bounds.high));
  return frame;
}

gd::Dictionary get_statistics(CrowdNode& node) {
  return node.drawer() ? node.drawer().call("get_statistics").as<gd::Dictionary>()
                       : gd::Dictionary();
}

void set_shader_parameter(CrowdNode& node, const std::string& name, const gd::Variant& value) {
  if (!node.drawer()) {
    refuse("it has not been in the tree yet");
  }
  node.drawer().call("set_shader_parameter", gd::StringName(name), value);
}

/// Brings the member's record up to date.
Entity recorded_member(CrowdNode& node, CrowdState& state, std::int64_t member) {
  const Entity entity = state.require(member);
  state.require_sample(entity);
  state.update_drawing(node.view, node.tick_fraction);
  return entity;
}

gd::PackedInt64Array get_shader_frames(CrowdNode& node, std::int64_t member) {
  const std::shared_ptr<CrowdState> state = node.state();
  return gd::array_of<gd::PackedInt64Array>(
      shader_frames(state->crowd, recorded_member(node, *state, member)), &ShaderFrame::place);
}

gd::PackedVector3Array get_shader_vertex(CrowdNode& node, std::int64_t member, std::int64_t surface,
                                         std::int64_t vertex) {
  const std::shared_ptr<CrowdState> state = node.state();
  const std::vector<CrowdSurface>& surfaces = state->crowd.model().surfaces;
  const auto surface_index = static_cast<std::size_t>(surface);
  const auto vertex_index = static_cast<std::size_t>(vertex);
  if (surface_index >= surfaces.size() || vertex_index >= surfaces[surface_index].vertices.size()) {
    refuse("there is no vertex ", vertex, " of surface ", surface);
  }
  const ShaderVertex posed = shader_vertex(state->crowd, recorded_member(node, *state, member),
                                           surfaces[surface_index].vertices[vertex_index]);
  return gd::PackedVector3Array(std::array{posed.position, posed.normal, posed.tangent});
}

}  // namespace

void bind_crowd_drawing(gd::ClassBinder& binder) {
  binder.method<&get_statistics>(
      "get_statistics", {},
      "Returns figures for the last frame: the members that were [code]visible[/code], "
      "[code]shadow_only[/code] and [code]exact[/code]; the [code]draw_calls[/code] and "
      "[code]triangles[/code] of the visible ones, in one pass; the [code]bytes_uploaded[/code] "
      "besides the clock; and the [code]usec[/code] that preparing it took.");
  binder.method<&set_shader_parameter>("set_shader_parameter", {"name", "value"},
                                       "Sets a uniform in its copies of the materials.");
  binder.method<&get_shader_frames>("_get_shader_frames", {"member"}, "");
  binder.method<&get_shader_vertex>("_get_shader_vertex", {"member", "surface", "vertex"}, "");
  binder.method<&take_frame>("_take_frame", {"view"}, "");
}

}  // namespace tactus::godot
