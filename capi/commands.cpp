#include <algorithm>

#include "guard.hpp"
#include "values.hpp"

namespace tactus::capi {
namespace {

std::optional<Fixed> given_number(tactus_fixed raw) {
  return raw != TACTUS_DEFAULT ? std::optional(Fixed::from_raw(raw)) : std::nullopt;
}

template <typename Choice>
std::optional<Choice> given_choice(std::int64_t value, Choice last, const char* name) {
  return value != TACTUS_DEFAULT ? std::optional(require_choice(value, last, name)) : std::nullopt;
}

std::optional<LoopMode> loop_of(const tactus_command& command) {
  return given_choice(command.loop, LoopMode::pingpong, "a loop mode");
}

Cue cue_of(const tactus_command& command) {
  return {.clip = require_text(command.name, "the clip's name"),
          .loop = loop_of(command),
          .rate = given_number(command.rate).value_or(1),
          .offset = given_number(command.offset),
          .blend = given_number(command.blend),
          .fade_in = given_number(command.fade_in).value_or(0),
          .fade_out = given_number(command.fade_out)};
}

Configure settings_of(const tactus_command& command) {
  const std::int64_t order = command.order != TACTUS_DEFAULT ? command.order : 0;
  return {.order = static_cast<std::int32_t>(std::clamp<std::int64_t>(order, INT32_MIN, INT32_MAX)),
          .weight = given_number(command.weight).value_or(1),
          .mask = command.name != nullptr ? command.name : "",
          .mixing = given_choice(command.mixing, Mixing::add_motion, "a way of mixing"),
          .transition = given_number(command.transition).value_or(0),
          .blend_out = given_number(command.blend_out).value_or(0)};
}

tactus_fixed raw_or_default(std::optional<Fixed> number) {
  return number ? number->raw() : TACTUS_DEFAULT;
}

tactus_command blank(std::int64_t kind) {
  tactus_command command;
  tactus_command_init(&command, kind, nullptr);
  return command;
}

/// Nothing if it plays a section, which a C judge would not see.
std::optional<tactus_command> cue_to_c(std::int64_t kind, const Cue& cue, std::string& name) {
  name = cue.clip;
  tactus_command command = blank(kind);
  command.name = name.c_str();
  command.loop = cue.loop ? static_cast<std::int64_t>(*cue.loop) : TACTUS_DEFAULT;
  command.rate = cue.rate.raw();
  command.offset = raw_or_default(cue.offset);
  command.blend = raw_or_default(cue.blend);
  command.fade_in = cue.fade_in.raw();
  command.fade_out = raw_or_default(cue.fade_out);
  return cue.begin == 0 && !cue.end ? std::optional(command) : std::nullopt;
}

}  // namespace

Command from_c(const tactus_command& command) {
  switch (command.kind) {
    case TACTUS_PLAY:
      return Play{cue_of(command)};
    case TACTUS_QUEUE:
      return Queue{cue_of(command)};
    case TACTUS_CLEAR_QUEUE:
      return ClearQueue();
    case TACTUS_RUN_MACHINE:
      return RunMachine{require_text(command.name, "the machine's name")};
    case TACTUS_SET_RATE:
      return SetRate{given_number(command.rate).value_or(1)};
    case TACTUS_SET_SPEED:
      return SetSpeed{given_number(command.speed).value_or(1)};
    case TACTUS_SET_LOOP:
      return SetLoop{loop_of(command).value_or(LoopMode::once)};
    case TACTUS_SEEK:
      return Seek{given_number(command.position).value_or(0), command.events > 0};
    case TACTUS_PAUSE:
      return Pause();
    case TACTUS_RESUME:
      return Resume();
    case TACTUS_STOP:
      return Stop{given_number(command.blend)};
    case TACTUS_SET_WEIGHT:
      return SetWeight{given_number(command.weight).value_or(1)};
    case TACTUS_CONFIGURE:
      return settings_of(command);
    default:
      throw Failure{TACTUS_BAD_ARGUMENT,
                    std::to_string(command.kind) + " is not a kind of command"};
  }
}

std::optional<tactus_command> command_to_c(const Command& command, std::string& name) {
  if (const auto* play = std::get_if<Play>(&command)) {
    return cue_to_c(TACTUS_PLAY, play->cue, name);
  }
  if (const auto* queue = std::get_if<Queue>(&command)) {
    return cue_to_c(TACTUS_QUEUE, queue->cue, name);
  }
  std::optional<tactus_command> given;
  if (const auto* stop = std::get_if<Stop>(&command)) {
    given.emplace(blank(TACTUS_STOP)).blend = raw_or_default(stop->blend);
  } else if (const auto* pace = std::get_if<SetRate>(&command)) {
    given.emplace(blank(TACTUS_SET_RATE)).rate = pace->rate.raw();
  } else if (const auto* speed = std::get_if<SetSpeed>(&command)) {
    given.emplace(blank(TACTUS_SET_SPEED)).speed = speed->speed.raw();
  } else if (const auto* seek = std::get_if<Seek>(&command)) {
    given.emplace(blank(TACTUS_SEEK)).position = seek->position.raw();
    given->events = seek->events ? 1 : 0;
  } else if (std::holds_alternative<Pause>(command)) {
    given = blank(TACTUS_PAUSE);
  } else if (std::holds_alternative<Resume>(command)) {
    given = blank(TACTUS_RESUME);
  }
  return given;
}

}  // namespace tactus::capi

void tactus_command_init(tactus_command* command, int64_t kind, const char* name) {
  if (command == nullptr) {
    return;
  }
  *command = {.kind = kind, .name = name};
  for (std::int64_t* number :
       {&command->loop, &command->rate, &command->offset, &command->blend, &command->fade_in,
        &command->fade_out, &command->speed, &command->position, &command->weight,
        &command->transition, &command->blend_out, &command->order, &command->mixing,
        &command->events}) {
    *number = TACTUS_DEFAULT;
  }
}
