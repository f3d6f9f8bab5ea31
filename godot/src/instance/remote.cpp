#include "instance/remote.hpp"

#include "errors.hpp"

namespace tactus::godot {
namespace {

template <typename... Kinds>
bool is_any_of(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

std::optional<Command> as_request(const Command& command) {
  if (const auto* play = std::get_if<Play>(&command)) {
    return Play{.cue = play->cue, .freeze_outgoing = play->freeze_outgoing};
  }
  if (is_any_of<Halt>(command)) {
    return Stop{0};
  }
  const bool is_request =
      is_any_of<Queue, Stop, SetRate, SetSpeed, SetWeight, Seek, Pause, Resume>(command);
  return is_request ? std::optional(command) : std::nullopt;
}

Motion inverse_of(const Motion& motion) {
  return motion_between(motion, {});
}

Motion followed_by(const Motion& first, const Motion& second) {
  return motion_between(inverse_of(first), second);
}

}  // namespace

void Remote::move_to(const Motion& new_total, std::span<const Correction> corrections,
                     bool was_read) {
  const std::optional<Motion> unread = was_read ? std::nullopt : std::optional(motion);
  motion = new_total != total ? motion_between(total, new_total) : Motion();
  total = new_total;
  for (std::size_t index = corrections.size(); index-- > 0;) {
    motion = followed_by(motion, inverse_of(corrections[index].motion));
  }
  motion = unread ? followed_by(*unread, motion) : motion;
}

void Remote::apply(std::string_view controller, const Command& command) const {
  const Authority authority = policy->authority_of(controller);
  const std::optional<Command> given =
      authority == Authority::client ? command : as_request(command);
  if (given && authority != Authority::server) {
    or_refuse(client->apply(id, controller, *given));
  }
}

}  // namespace tactus::godot
