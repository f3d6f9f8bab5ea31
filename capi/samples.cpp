#include "handles.hpp"
#include "tactus/math/text.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

tactus_status tactus_sample_create(tactus_sample** sample) {
  return create(sample, [] { return tactus_sample(); });
}

void tactus_sample_free(tactus_sample* sample) {
  delete sample;
}

tactus_status tactus_sample_controller(const tactus_sample* sample, const char* name,
                                       tactus_controller_status* status) {
  return guard([&] {
    const ControllerStatus found =
        sample_of(sample).controller(require_text(name, "the name")).value_or(ControllerStatus());
    result(status) = {.playing = found.playing ? 1 : 0,
                      .paused = found.paused ? 1 : 0,
                      .finished = found.finished ? 1 : 0,
                      .clip = to_c(found.clip),
                      .state = to_c(found.state),
                      .position = found.position.raw(),
                      .rate = found.rate.raw(),
                      .weight = found.weight.raw()};
  });
}

tactus_status tactus_sample_property(tactus_sample* sample, const char* name, tactus_value* value) {
  return guard([&] {
    const std::optional<Value> found = sample_of(sample).property(require_text(name, "the name"));
    result(value) = found ? value_to_c(*found) : tactus_value{TACTUS_VALUE_NONE};
  });
}

tactus_status tactus_sample_parameter(const tactus_sample* sample, const char* name,
                                      tactus_vec3* value) {
  return guard([&] {
    const std::string_view wanted = require_text(name, "the name");
    const std::optional<Fixed> number = sample_of(sample).parameter(wanted);
    const std::optional<Vec3> found =
        number ? Vec3{*number, 0, 0} : sample_of(sample).vector_parameter(wanted);
    if (!found) {
      throw Failure{TACTUS_REFUSED, "there is no parameter named " + quote(wanted)};
    }
    result(value) = to_c(*found);
  });
}

tactus_status tactus_sample_motion_total(const tactus_sample* sample, tactus_vec3* position,
                                         tactus_quat* rotation) {
  return guard([&] {
    const Motion motion = sample_of(sample).motion_total();
    result(position) = to_c(motion.position);
    result(rotation) = to_c(motion.rotation);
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
