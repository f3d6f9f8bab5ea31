#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/pack/joint_mask.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/playback/graph.hpp"
#include "tactus/playback/modifier.hpp"
#include "tactus/playback/placement.hpp"
#include "tactus/playback/state_machine.hpp"

namespace tactus {
namespace detail {
struct LibraryData;
}

struct LibraryDefinition {
  struct Source {
    Pack pack;

    /// Goes before each of its clips' names, such as "sword/".
    std::string prefix;
  };

  struct Mask {
    std::string name;
    JointMask joints;

    /// For a graph: the properties that are inside it, and under Godot's rules the events too.
    /// Unless given, all are. "root motion" stands for root motion that comes from no joint.
    std::optional<std::vector<std::string>> tracks;
  };

  struct Chain {
    std::string name;
    std::vector<Cue> cues;
  };

  /// What follows a clip when the queue is empty.
  struct Next {
    std::string clip;
    Cue next;
  };

  /// Saved state refers to the library by this. Those in one World need different names.
  std::string name;

  /// They share a tick rate, and those with joints share a rig.
  std::vector<Source> packs;
  std::vector<Mask> masks;
  std::vector<Chain> chains;
  std::vector<Next> next;
  std::vector<Parameter> parameters;
  std::vector<StateMachine> machines;
  std::vector<Graph> graphs;
  std::vector<Modifier> modifiers;
  std::vector<Locator> locators;
};

/// All that one kind of entity can play. Saved state refers to its contents by name, and so stays
/// valid when a clip is baked again or more is added.
/// A Library is an immutable handle: copies are cheap, and any number of threads may read it.
class Library {
 public:
  /// Checks every name and number.
  static Result<Library> create(const LibraryDefinition& definition);

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] int tick_rate() const;
  [[nodiscard]] const Rig& rig() const;

  /// Null if there is no such clip. The name includes its pack's prefix.
  [[nodiscard]] const Clip* find_clip(std::string_view name) const;

  /// Every name that find_clip() knows.
  [[nodiscard]] std::vector<std::string_view> clip_names() const;

  /// Its own and its packs'. Play one by its name.
  [[nodiscard]] std::vector<std::string_view> graph_names() const;

  /// What World::request() takes for a parameter, or nothing. As numbers, they count from 1.
  [[nodiscard]] std::span<const std::string> choices_of(std::string_view parameter) const;

  /// The parameters of its modifiers, in their order. Each has only its name and its type.
  [[nodiscard]] std::vector<Parameter> modifier_inputs() const;

  /// The parts of a joint that its modifiers can change.
  [[nodiscard]] JointChannels modified_channels(std::size_t joint) const;

  /// Covers the packs' simulation hashes and the rest of the definition. Peers must agree on it.
  [[nodiscard]] std::uint64_t simulation_hash() const;

  /// For the library's own use.
  [[nodiscard]] const detail::LibraryData& data() const { return *data_; }

 private:
  explicit Library(std::shared_ptr<const detail::LibraryData> data) : data_(std::move(data)) {}

  std::shared_ptr<const detail::LibraryData> data_;
};

}  // namespace tactus
