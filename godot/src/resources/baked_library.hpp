#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bind/class_binder.hpp"
#include "resources/definition.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus::godot {

/// What Godot knows of an animation, and a pack does not.
struct AnimationDetails {
  /// Of all that the bake read but the skeletons' rests and motion scales, to tell when it is
  /// stale.
  std::int64_t fingerprint = 0;

  /// Of those. Version 1 had none, and a fingerprint of another kind.
  std::optional<std::int64_t> rest_fingerprint;

  /// Fixed-point ticks, by name.
  gd::Dictionary markers;
  gd::Dictionary constants;

  /// By each skeleton's path and a colon. Version 1 had none.
  gd::Dictionary motion_scales;
};

/// TactusLibrary: a pack, as a resource.
class BakedLibrary : public Definition {
 public:
  static constexpr const char* class_name = "TactusLibrary";
  static void bind();

  /// The clip that holds another player's animation, for one that plays it.
  static std::string nested_name(const std::string& owner, const std::string& child);

  /// The animation that a clip belongs to: itself, unless it is nested.
  static std::string_view owner_of(std::string_view clip);

  /// Null if it has none, or a damaged one.
  [[nodiscard]] const Pack* pack() const { return pack_ ? &*pack_ : nullptr; }

  /// It throws why there is none.
  [[nodiscard]] const Pack& require_pack() const;

  /// Whether it was baked from an AnimationTree.
  [[nodiscard]] bool has_tree() const;

  [[nodiscard]] std::vector<std::string> animations() const;
  [[nodiscard]] AnimationDetails details_of(const std::string& animation) const;

  /// The files of the textures, sounds and other resources that its pack names.
  [[nodiscard]] std::vector<std::string> dependencies() const;

  /// What a game found when it last compared this with a source. Its other users need not again.
  struct SourceCheck {
    std::string key;
    std::vector<std::string> stale;
  };
  SourceCheck source_check;

  /// Rises whenever an animation changes in a source that a game has compared.
  static std::uint64_t source_edits() { return edits.load(std::memory_order_relaxed); }
  void watch_source(const gd::Object& object, const char* signal) const;

  void set_pack(const Pack& pack);
  void set_details_of(const std::string& animation, const AnimationDetails& details);

  // What is saved. Bytes that cannot be read are kept all the same.
  [[nodiscard]] gd::PackedByteArray bytes() const { return bytes_; }
  void set_bytes(const gd::PackedByteArray& bytes);
  [[nodiscard]] gd::Dictionary details() const { return details_; }
  void set_details(const gd::Dictionary& details);

 private:
  static void count_source_edit(BakedLibrary& library, const gd::Variant& first,
                                const gd::Variant& second);

  static inline std::atomic<std::uint64_t> edits = 1;
  gd::PackedByteArray bytes_;
  Result<Pack> pack_ = fail("it is empty: bake it, or load a .tactus file");
  gd::Dictionary details_;
};

/// Has the editor plugin move a node's large libraries to files, as its scene is about to be saved.
void offer_bakes_for_saving(const gd::Node& node);

}  // namespace tactus::godot
