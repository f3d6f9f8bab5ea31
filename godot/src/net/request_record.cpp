#include "net/request_record.hpp"

#include "tactus/math/real.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

const Cue* cue_in(const Command& command) {
  if (const auto* play = std::get_if<Play>(&command)) {
    return &play->cue;
  }
  const auto* queue = std::get_if<Queue>(&command);
  return queue != nullptr ? &queue->cue : nullptr;
}

double ticks_or_default(std::optional<Fixed> ticks) {
  return ticks ? to_double(*ticks) : -1;
}

void describe_cue(const Cue& cue, gd::Dictionary& record) {
  record.set("animation", gd::StringName(std::string(cue.clip)));
  record.set("speed", cue.rate.raw());
  record.set("start", to_double(cue.offset.value_or(cue.begin)));
  record.set("section_begin", to_double(cue.begin));
  record.set("section_end", ticks_or_default(cue.end));
  record.set("blend", ticks_or_default(cue.blend));
  record.set("fade_in", to_double(cue.fade_in));
  record.set("fade_out", ticks_or_default(cue.fade_out));
  record.set("loop_mode", cue.loop ? static_cast<std::int64_t>(to_engine(*cue.loop)) : -1);
  record.set("once", cue.loop == LoopMode::once);
}

/// Returns its kind.
const char* describe_command(const Command& command, gd::Dictionary& record) {
  if (const auto* play = std::get_if<Play>(&command)) {
    record.set("freeze_outgoing", play->freeze_outgoing);
    return "play";
  }
  if (const auto* stop = std::get_if<Stop>(&command)) {
    record.set("blend", ticks_or_default(stop->blend));
    record.set("reset", stop->reset);
    return "stop";
  }
  if (const auto* seek = std::get_if<Seek>(&command)) {
    record.set("position", to_double(seek->position));
    record.set("update_only", !seek->events);
    return "seek";
  }
  if (const auto* rate = std::get_if<SetRate>(&command)) {
    record.set("speed", rate->rate.raw());
    return "speed";
  }
  if (const auto* speed = std::get_if<SetSpeed>(&command)) {
    record.set("speed", speed->speed.raw());
    return "speed_scale";
  }
  if (std::holds_alternative<Queue>(command)) {
    return "queue";
  }
  if (std::holds_alternative<Pause>(command)) {
    return "pause";
  }
  // No player has chains, so a Trigger fails whatever it is called here.
  return "resume";
}

}  // namespace

std::string_view animation_in(const Command& command) {
  const Cue* cue = cue_in(command);
  return cue != nullptr ? cue->clip : "";
}

gd::Dictionary record_of(const Request& request) {
  gd::Dictionary record{{"peer", std::int64_t{request.client}},
                        {"controller", gd::StringName(std::string(request.controller))},
                        {"tick", request.tick},
                        {"backdating", request.backdating},
                        {"animation", gd::StringName("")},
                        {"speed", Fixed::raw_one}};
  if (const Cue* cue = cue_in(request.command)) {
    describe_cue(*cue, record);
  }
  record.set("kind", gd::StringName(describe_command(request.command, record)));
  return record;
}

}  // namespace tactus::godot
