#include <map>

#include "bake/handles.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/bake/gather.hpp"
#include "tactus/bake/retarget.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

tactus_bake_options default_bake_options() {
  const BakeOptions usual;
  return {.tick_rate = usual.tick_rate,
          .tolerance_mm = usual.tolerance_mm,
          .snap_all_keys = to_c(usual.snap_all_keys)};
}

BakeOptions bake_options_from_c(const tactus_bake_options* options) {
  const tactus_bake_options given = read_if_given(options, default_bake_options());
  BakeOptions converted{.tick_rate = require_tick_rate(given.tick_rate),
                        .tolerance_mm = given.tolerance_mm,
                        .snap_all_keys = given.snap_all_keys != 0};
  if (given.on_progress != nullptr) {
    converted.on_progress = [given](std::string_view clip, double done) {
      given.on_progress(given.user, text_to_c(clip), done);
    };
  }
  return converted;
}

tactus_crowd_options default_crowd_options() {
  const CrowdOptions usual;
  return {.levels = usual.levels, .mode = to_c(usual.mode), .tolerance_mm = usual.tolerance_mm};
}

CrowdOptions crowd_options_from_c(const tactus_crowd_options* options) {
  const tactus_crowd_options given = read_if_given(options, default_crowd_options());
  CrowdOptions converted{
      .mode = require_choice(given.mode, CrowdMode::bone, "a mode of a crowd"),
      .tolerance_mm = given.tolerance_mm,
      .frame_rate = given.frame_rate != 0 ? std::optional(given.frame_rate) : std::nullopt,
      .levels = given.levels};
  for (const tactus_supplied_frames& supplied :
       require_list(given.supplied, given.supplied_count, "the list of supplied frames")) {
    converted.supplied.push_back({std::string(require_text(supplied.clip, "a clip's name")),
                                  supplied.mesh, supplied.surface,
                                  runs_from_c(&require(supplied.positions, "a list of positions"),
                                              supplied.frame_count, supplied.vertex_count)});
  }
  return converted;
}

}  // namespace

void tactus_bake_options_init(tactus_bake_options* options, size_t struct_size) {
  initialize(options, struct_size, default_bake_options());
}

tactus_status tactus_bake(tactus_model* model, const tactus_bake_options* options,
                          tactus_pack** pack) {
  return create_pack(pack, [&] {
    const source::Model& source = source_of(model);
    const BakeOptions converted = bake_options_from_c(options);
    if (model->character && model->character_tick_rate != converted.tick_rate) {
      throw Failure{TACTUS_REFUSED,
                    "the character file was imported for " +
                        std::to_string(model->character_tick_rate) +
                        " ticks a second; give the import and the bake the same rate"};
    }
    const auto [baked, rig_size, errors_mm] = take(bake(source, converted));
    model->rig_size = rig_size;
    model->errors_mm = errors_mm;
    return model->character ? take(with_character(baked, *model->character)) : baked;
  });
}

tactus_status tactus_bake_errors(const tactus_model* model, double* rig_size, double* errors_mm,
                                 size_t* count) {
  return guard([&] {
    result(rig_size) = require(model, "the model").rig_size;
    write_list(errors_mm, count, model->errors_mm);
  });
}

tactus_status tactus_event_tick(double seconds, int32_t tick_rate, tactus_fixed* tick) {
  return guard([&] { result(tick) = take(event_tick(seconds, tick_rate)).raw(); });
}

void tactus_crowd_options_init(tactus_crowd_options* options, size_t struct_size) {
  initialize(options, struct_size, default_crowd_options());
}

tactus_status tactus_bake_crowd(tactus_model* model, const tactus_pack* pack,
                                const tactus_crowd_options* options, tactus_pack** result) {
  return create_pack(result, [&] {
    const BakedCrowd baked =
        take(bake_crowd(source_of(model), pack_from_c(pack), crowd_options_from_c(options)));
    std::vector<std::string>& warnings = model->imported.mesh_warnings;
    for (const std::string& warning : baked.warnings) {
      if (std::ranges::count(warnings, warning) == 0) {
        warnings.push_back(warning);
      }
    }
    return baked.pack;
  });
}

tactus_status tactus_gather_clips(const tactus_pack* base, const tactus_chosen_clip* clips,
                                  size_t clip_count, tactus_pack** result) {
  return create_pack(result, [&] {
    std::map<const tactus_pack*, Pack> packs;
    std::vector<ChosenClip> chosen;
    for (const auto& [handle, clip, name] : require_list(clips, clip_count, "the list of clips")) {
      if (!packs.contains(handle)) {
        packs.emplace(handle, pack_from_c(handle));
      }
      const std::string_view old_name = require_text(clip, "a clip's name");
      chosen.push_back(
          {&packs.at(handle), old_name, std::string(name != nullptr ? name : old_name)});
    }
    return take(gather_clips(pack_from_c(base), chosen));
  });
}

tactus_status tactus_retarget(const tactus_pack* pack, const tactus_joint_fit* joints,
                              size_t joint_count, tactus_pack** result) {
  return create_pack(result, [&] {
    std::vector<JointFit> fits;
    for (const auto& [joint, rest, motion_scale] :
         require_list(joints, joint_count, "the list of joints")) {
      fits.push_back({joint, from_c(rest), motion_scale});
    }
    return take(retarget(pack_from_c(pack), fits));
  });
}
