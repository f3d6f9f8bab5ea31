#include "runtime/commands.hpp"
#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/math/text.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

static_assert(TACTUS_ORIGIN_CONTINUOUS_TRACK ==
              static_cast<int>(PropertyValue::Origin::continuous_track));

tactus_controller_status status_to_c(const ControllerStatus& status) {
  return {.playing = to_c(status.playing),
          .paused = to_c(status.paused),
          .finished = to_c(status.finished),
          .clip = text_to_c(status.clip),
          .state = text_to_c(status.state),
          .position = status.position.raw(),
          .rate = status.rate.raw(),
          .weight = status.weight.raw()};
}

tactus_controller_details details_to_c(const ControllerStatus& status) {
  return {.name = text_to_c(status.name),
          .queued = status.queued,
          .status = status_to_c(status),
          .loop = to_c(status.loop),
          .begin = status.begin.raw(),
          .end = status.end.raw(),
          .speed = status.speed.raw(),
          .played_at = status.played_at,
          .ordinal = status.ordinal,
          .halted = to_c(status.halted),
          .waiting = to_c(status.waiting)};
}

tactus_shown_clip shown_clip_to_c(const ShownClip& shown) {
  return {.controller = text_to_c(shown.controller),
          .clip = text_to_c(shown.clip),
          .node = text_to_c(shown.node),
          .position = shown.position.raw(),
          .share = shown.share.raw()};
}

tactus_property property_to_c(const PropertyValue& property) {
  return {.index = property.index,
          .name = text_to_c(property.name),
          .value = value_to_c(property.value),
          .origin = to_c(property.origin),
          .stamp = property.stamp};
}

tactus_sound sound_to_c(const PlayingSound& sound) {
  return {.controller = text_to_c(sound.controller),
          .name = text_to_c(sound.name),
          .argument_count = sound.arguments.size(),
          .position = sound.position.raw(),
          .remaining = sound.remaining.raw(),
          .elapsed = sound.elapsed.raw(),
          .speed = sound.speed.raw(),
          .weight = sound.weight.raw()};
}

template <typename Answer>
Answer of_node(std::optional<Answer> answer, const char* name) {
  if (!answer) {
    throw Failure{TACTUS_REFUSED, "no graph that is playing has a node named " + quote(name)};
  }
  return std::move(*answer);
}

NodeStatus node_status(const tactus_sample* sample, const char* name) {
  return of_node(sample_of(sample).node(require_text(name, "the name")), name);
}

}  // namespace

tactus_status tactus_sample_create(tactus_sample** sample) {
  return create_object(sample, [] { return Sample(); });
}

void tactus_sample_free(tactus_sample* sample) {
  delete reinterpret_cast<Sample*>(sample);
}

tactus_status tactus_sample_is_still(const tactus_sample* sample, int32_t* is_still) {
  return guard([&] { result(is_still) = to_c(sample_of(sample).is_still()); });
}

tactus_status tactus_sample_controller(const tactus_sample* sample, const char* name,
                                       tactus_controller_status* status) {
  return guard([&] {
    const std::optional found = sample_of(sample).controller(require_text(name, "the name"));
    result(status) = status_to_c(found.value_or(ControllerStatus()));
  });
}

tactus_status tactus_sample_controllers(tactus_sample* sample,
                                        tactus_controller_details* controllers, size_t* count) {
  return guard(
      [&] { write_list(controllers, count, sample_of(sample).controllers(), details_to_c); });
}

tactus_status tactus_sample_queue(const tactus_sample* sample, const char* controller,
                                  tactus_text* clips, size_t* count) {
  return guard([&] {
    write_list(clips, count, sample_of(sample).queue(require_text(controller, "the controller")),
               text_to_c);
  });
}

tactus_status tactus_sample_clips(tactus_sample* sample, tactus_shown_clip* clips, size_t* count) {
  return guard([&] { write_list(clips, count, sample_of(sample).clips(), shown_clip_to_c); });
}

tactus_status tactus_sample_parts(tactus_sample* sample, const tactus_clip** clips, size_t* count) {
  return guard([&] { write_list(clips, count, sample_of(sample).parts(), clip_to_c); });
}

tactus_status tactus_sample_node(const tactus_sample* sample, const char* name,
                                 tactus_node_status* status) {
  return guard([&] {
    const NodeStatus found = node_status(sample, name);
    write(status, {.state = text_to_c(found.state),
                   .previous_state = text_to_c(found.previous_state),
                   .is_active = to_c(found.is_active),
                   .is_fading_out = to_c(found.is_fading_out),
                   .is_backwards = to_c(found.is_backwards),
                   .fade_position = found.fade_position.raw(),
                   .fade_length = found.fade_length.raw(),
                   .repeats_in = found.repeats_in ? found.repeats_in->raw() : -1});
  });
}

tactus_status tactus_sample_node_route(const tactus_sample* sample, const char* name,
                                       tactus_text* states, size_t* count) {
  return guard([&] { write_list(states, count, node_status(sample, name).route, text_to_c); });
}

tactus_status tactus_sample_node_times(const tactus_sample* sample, const char* name,
                                       tactus_node_times* times) {
  return guard([&] {
    const NodeTimes found =
        of_node(sample_of(sample).node_times(require_text(name, "the name")), name);
    write(times, {.position = found.position.raw(),
                  .length = found.length.raw(),
                  .delta = found.delta.raw(),
                  .previous_position = found.previous_position.raw(),
                  .previous_length = found.previous_length.raw()});
  });
}

tactus_status tactus_sample_parameter(const tactus_sample* sample, const char* name,
                                      tactus_fixed* values, size_t* count) {
  return guard([&] {
    const Sample& own = sample_of(sample);
    const std::string_view wanted = require_text(name, "the name");
    const auto give = [&](std::initializer_list<Fixed> numbers) {
      write_list(values, count, numbers, &Fixed::raw);
    };
    if (const std::optional<Quat> turn = own.rotation_parameter(wanted)) {
      give({turn->x, turn->y, turn->z, turn->w});
    } else if (const std::optional<Vec3> vector = own.vector_parameter(wanted)) {
      give({vector->x, vector->y, vector->z});
    } else if (const std::optional<Fixed> number = own.parameter(wanted)) {
      give({*number});
    } else {
      throw Failure{TACTUS_REFUSED, "there is no parameter named " + quote(wanted)};
    }
  });
}

tactus_status tactus_sample_tested_parameters(tactus_sample* sample, tactus_text* names,
                                              size_t* count) {
  return guard([&] { write_list(names, count, sample_of(sample).tested_parameters(), text_to_c); });
}

tactus_status tactus_sample_variable(const tactus_sample* sample, const char* name,
                                     tactus_fixed* value) {
  return guard([&] {
    result(value) = variable_to_c(sample_of(sample).variable(require_text(name, "the name")));
  });
}

tactus_status tactus_sample_property(tactus_sample* sample, const char* name, tactus_value* value) {
  return guard([&] {
    const std::optional<Value> found = sample_of(sample).property(require_text(name, "the name"));
    result(value) = found ? value_to_c(*found) : tactus_value{TACTUS_VALUE_NONE};
  });
}

tactus_status tactus_sample_properties(tactus_sample* sample, tactus_property* properties,
                                       size_t* count) {
  return guard(
      [&] { write_list(properties, count, sample_of(sample).properties(), property_to_c); });
}

tactus_status tactus_sample_sounds(tactus_sample* sample, tactus_sound* sounds, size_t* count) {
  return guard([&] { write_list(sounds, count, sample_of(sample).sounds(), sound_to_c); });
}

tactus_status tactus_sample_sound_arguments(tactus_sample* sample, size_t sound,
                                            tactus_value* arguments, size_t* count) {
  return guard([&] {
    const PlayingSound& found = require_item(sample_of(sample).sounds(), sound, "sound");
    write_list(arguments, count, found.arguments, value_to_c);
  });
}

tactus_status tactus_sample_motion_delta(const tactus_sample* sample, tactus_vec3* position,
                                         tactus_quat* rotation) {
  return guard([&] {
    const Motion motion = sample_of(sample).motion_delta();
    result(position) = to_c(motion.position);
    result(rotation) = to_c(motion.rotation);
  });
}

tactus_status tactus_sample_motion(tactus_sample* sample, int64_t which, tactus_motion* motion) {
  return guard([&] {
    Sample& own = sample_of(sample);
    switch (require_choice(which, TACTUS_MOTION_ROOT_POSE, "a kind of motion")) {
      case TACTUS_MOTION_DELTA:
        result(motion) = to_c(own.motion_delta());
        break;
      case TACTUS_MOTION_TOTAL:
        result(motion) = to_c(own.motion_total());
        break;
      default:
        result(motion) = to_c(own.root_pose());
    }
  });
}

tactus_status tactus_sample_placement(const tactus_sample* sample, tactus_placement* placement) {
  return guard([&] {
    result(placement) =
        to_c(take(sample_of(sample).placement(), "the entity has no placement of its own"));
  });
}

tactus_status tactus_sample_parent(const tactus_sample* sample, tactus_entity* parent) {
  return guard(
      [&] { result(parent) = entity_to_c(sample_of(sample).parent().value_or(Entity())); });
}

tactus_status tactus_sample_mount(const tactus_sample* sample, const tactus_library* parents,
                                  size_t* joint, tactus_placement* offset) {
  return guard([&] {
    const Mount mount = take(sample_of(sample).mount_on(library_of(parents)),
                             "the entity is attached to no joint or locator of that library");
    result(joint) = mount.joint;
    result(offset) =
        to_c(Placement{mount.offset.position, mount.offset.rotation, mount.offset.scale});
  });
}

tactus_status tactus_sample_override_placement(tactus_sample* sample,
                                               const tactus_placement* placement) {
  return guard([&] { sample_of(sample).override_placement(placement_from_c(placement)); });
}

tactus_status tactus_sample_override_variable(tactus_sample* sample, const char* name,
                                              tactus_fixed value) {
  return guard([&] {
    take(sample_of(sample).override_variable(require_text(name, "the name"), from_c(value)));
  });
}

tactus_status tactus_sample_override_capture(tactus_sample* sample, const char* controller,
                                             const char* clip, const tactus_capture* capture) {
  return guard([&] {
    sample_of(sample).override_capture(require_text(controller, "the controller"),
                                       require_text(clip, "the clip"),
                                       capture_from_c(require(capture, "the capture")));
  });
}
