#pragma once

#include <forward_list>
#include <string>
#include <vector>

#include "common/values.hpp"
#include "tactus/playback/command.hpp"

namespace tactus::capi {

/// A C caller's command, with all that the C++ one points to.
class CommandFromC {
 public:
  enum class Text : std::uint8_t { borrowed, copied };

  /// The details may be null.
  CommandFromC(const tactus_command* command, const tactus_command_details* details,
               Text text = Text::borrowed);
  CommandFromC(const CommandFromC&) = delete;
  CommandFromC& operator=(const CommandFromC&) = delete;

  [[nodiscard]] const Command& get() const { return command_; }

 private:
  Command convert();
  Cue cue();
  Play play();
  Configure settings();
  std::string_view keep(std::string_view text);

  const tactus_command given_;
  const tactus_command_details details_;
  const Text text_;
  std::forward_list<std::string> copies_;
  std::vector<Capture> captures_;
  const Command command_;
};

/// An owner's prediction, for a judge. The command points to the name.
struct CommandToC {
  explicit CommandToC(const Command& predicted);
  CommandToC(const CommandToC&) = delete;
  CommandToC& operator=(const CommandToC&) = delete;

  std::string name;
  tactus_command command{};
  tactus_command_details details{};

 private:
  void start(std::int64_t kind);
  void start(std::int64_t kind, std::string_view text);
  void start(std::int64_t kind, const Cue& cue);
};

Capture capture_from_c(const tactus_capture& capture);

}  // namespace tactus::capi
