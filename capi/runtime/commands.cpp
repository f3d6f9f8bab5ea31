#include "runtime/commands.hpp"

#include <algorithm>

namespace tactus::capi {
namespace {

static_assert(TACTUS_HALT + 1 == std::variant_size_v<Command>);
static_assert(TACTUS_MIXING_ADD_MOTION == static_cast<int>(Mixing::add_motion));

constexpr tactus_command_details default_details{.begin = TACTUS_DEFAULT,
                                                 .end = TACTUS_DEFAULT,
                                                 .start = TACTUS_DEFAULT,
                                                 .freeze_outgoing = TACTUS_DEFAULT,
                                                 .reset = TACTUS_DEFAULT,
                                                 .bone_reset = TACTUS_DEFAULT,
                                                 .curve = TACTUS_DEFAULT,
                                                 .curve_end = TACTUS_DEFAULT,
                                                 .keeps_properties = TACTUS_DEFAULT};

std::optional<LoopMode> loop_of(const tactus_command& command) {
  return given_choice(command.loop, LoopMode::pingpong, "a loop mode");
}

}  // namespace

Capture capture_from_c(const tactus_capture& capture) {
  return {require_text(capture.property, "a capture's property"), value_from_c(capture.value)};
}

CommandFromC::CommandFromC(const tactus_command* command, const tactus_command_details* details,
                           Text text)
    : given_(require(command, "the command")),
      details_(read_if_given(details, default_details)),
      text_(text),
      command_(convert()) {}

Command CommandFromC::convert() {
  switch (given_.kind) {
    case TACTUS_PLAY:
      return play();
    case TACTUS_QUEUE:
      return Queue{cue()};
    case TACTUS_CLEAR_QUEUE:
      return ClearQueue();
    case TACTUS_RUN_MACHINE:
      return RunMachine{keep(require_text(given_.name, "the machine's name")),
                        keep(text_or_empty(details_.state))};
    case TACTUS_SET_RATE:
      return SetRate{unless_default(given_.rate).value_or(1)};
    case TACTUS_SET_SPEED:
      return SetSpeed{unless_default(given_.speed).value_or(1)};
    case TACTUS_SET_LOOP:
      return SetLoop{loop_of(given_).value_or(LoopMode::once)};
    case TACTUS_SEEK:
      return Seek{unless_default(given_.position).value_or(0), given_.events > 0};
    case TACTUS_PAUSE:
      return Pause();
    case TACTUS_RESUME:
      return Resume();
    case TACTUS_STOP:
      return Stop{unless_default(given_.blend), details_.reset > 0};
    case TACTUS_SET_WEIGHT:
      return SetWeight{unless_default(given_.weight).value_or(1)};
    case TACTUS_CONFIGURE:
      return settings();
    case TACTUS_TRIGGER:
      return Trigger{keep(require_text(given_.name, "the chain's name"))};
    case TACTUS_SET_NEXT:
      return SetNext{keep(require_text(details_.after_clip, "after_clip")),
                     given_.name != nullptr ? std::optional(cue()) : std::nullopt};
    case TACTUS_SET_SECTION:
      return SetSection{unless_default(details_.begin).value_or(0), unless_default(details_.end)};
    case TACTUS_START_NOW:
      return StartNow();
    case TACTUS_HALT:
      return Halt();
    default:
      throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(given_.kind) + " is not a kind of command"};
  }
}

Cue CommandFromC::cue() {
  return {.clip = keep(require_text(given_.name, "the clip's name")),
          .loop = loop_of(given_),
          .rate = unless_default(given_.rate).value_or(1),
          .offset = unless_default(given_.offset),
          .begin = unless_default(details_.begin).value_or(0),
          .end = unless_default(details_.end),
          .blend = unless_default(given_.blend),
          .fade_in = unless_default(given_.fade_in).value_or(0),
          .fade_out = unless_default(given_.fade_out)};
}

Play CommandFromC::play() {
  for (const tactus_capture& given :
       require_list(details_.captures, details_.capture_count, "the list of captures")) {
    auto& [property, value] = captures_.emplace_back(capture_from_c(given));
    property = keep(property);
    if (auto* text = std::get_if<std::string_view>(&value)) {
      *text = keep(*text);
    } else if (auto* resource = std::get_if<Resource>(&value)) {
      resource->bytes = keep(resource->bytes);
    }
  }
  return {.cue = cue(),
          .start = details_.start != TACTUS_DEFAULT ? std::optional(details_.start) : std::nullopt,
          .freeze_outgoing = details_.freeze_outgoing > 0,
          .captures = captures_};
}

Configure CommandFromC::settings() {
  const Configure usual;
  const std::int64_t order = given_.order != TACTUS_DEFAULT ? given_.order : usual.order;
  return {.order = static_cast<std::int32_t>(std::clamp<std::int64_t>(order, INT32_MIN, INT32_MAX)),
          .weight = unless_default(given_.weight).value_or(usual.weight),
          .mask = keep(text_or_empty(given_.name)),
          .mixing = given_choice(given_.mixing, Mixing::add_motion, "a way of mixing"),
          .transition = unless_default(given_.transition).value_or(usual.transition),
          .bone_reset = unless_default(details_.bone_reset),
          .blend_out = unless_default(given_.blend_out).value_or(usual.blend_out),
          .curve = given_choice(details_.curve, Easing::bounce, "an easing").value_or(usual.curve),
          .curve_end =
              given_choice(details_.curve_end, EaseEnd::in_out, "an end").value_or(usual.curve_end),
          .keeps_properties = details_.keeps_properties != 0};
}

std::string_view CommandFromC::keep(std::string_view text) {
  return text_ == Text::copied ? copies_.emplace_front(text) : text;
}

CommandToC::CommandToC(const Command& predicted) {
  initialize(&details, sizeof details, default_details);
  if (const auto* play = std::get_if<Play>(&predicted)) {
    start(TACTUS_PLAY, play->cue);
    details.freeze_outgoing = to_c(play->freeze_outgoing);
  } else if (const auto* queue = std::get_if<Queue>(&predicted)) {
    start(TACTUS_QUEUE, queue->cue);
  } else if (const auto* trigger = std::get_if<Trigger>(&predicted)) {
    start(TACTUS_TRIGGER, trigger->chain);
  } else if (const auto* stop = std::get_if<Stop>(&predicted)) {
    start(TACTUS_STOP);
    command.blend = raw_or_default(stop->blend);
    details.reset = to_c(stop->reset);
  } else if (const auto* pace = std::get_if<SetRate>(&predicted)) {
    start(TACTUS_SET_RATE);
    command.rate = pace->rate.raw();
  } else if (const auto* speed = std::get_if<SetSpeed>(&predicted)) {
    start(TACTUS_SET_SPEED);
    command.speed = speed->speed.raw();
  } else if (const auto* weight = std::get_if<SetWeight>(&predicted)) {
    start(TACTUS_SET_WEIGHT);
    command.weight = weight->weight.raw();
  } else if (const auto* seek = std::get_if<Seek>(&predicted)) {
    start(TACTUS_SEEK);
    command.position = seek->position.raw();
    command.events = to_c(seek->events);
  } else {
    // No other command can be predicted.
    start(std::holds_alternative<Pause>(predicted) ? TACTUS_PAUSE : TACTUS_RESUME);
  }
}

void CommandToC::start(std::int64_t kind) {
  tactus_command_init(&command, kind, nullptr);
}

void CommandToC::start(std::int64_t kind, std::string_view text) {
  name = text;
  tactus_command_init(&command, kind, name.c_str());
}

void CommandToC::start(std::int64_t kind, const Cue& cue) {
  start(kind, cue.clip);
  command.loop = cue.loop ? to_c(*cue.loop) : TACTUS_DEFAULT;
  command.rate = cue.rate.raw();
  command.offset = raw_or_default(cue.offset);
  command.blend = raw_or_default(cue.blend);
  command.fade_in = cue.fade_in.raw();
  command.fade_out = raw_or_default(cue.fade_out);
  details.begin = cue.begin.raw();
  details.end = raw_or_default(cue.end);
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

void tactus_command_details_init(tactus_command_details* details, size_t struct_size) {
  tactus::capi::initialize(details, struct_size, tactus::capi::default_details);
}
