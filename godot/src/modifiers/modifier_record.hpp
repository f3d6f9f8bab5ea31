#pragma once

#include <string>
#include <vector>

#include "bind/variant.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/playback/modifier.hpp"

namespace tactus::godot {

/// One of a player's modifiers, as a flat dictionary that a scene can store. Its fractions are in
/// fixed point, so that they come back from a text file with the same bits.
class ModifierRecord {
 public:
  /// Scenes store these numbers.
  enum class Kind : std::int64_t {
    position,
    rotation,
    scale,
    hide,
    look_at,
    two_bone,
    ccd,
    fabrik
  };

  explicit ModifierRecord(const gd::Dictionary& fields = {}) : fields_(fields) {}

  /// A float, a Vector3 or a Quaternion is rounded.
  void set(const std::string& field, const gd::Variant& value);

  [[nodiscard]] const gd::Dictionary& fields() const { return fields_; }
  [[nodiscard]] bool has(const std::string& field) const { return fields_.has(field); }
  [[nodiscard]] Kind kind() const { return Kind{integer("kind")}; }

  /// Whether it was read from one of the engine's nodes.
  [[nodiscard]] bool is_baked() const { return has("node"); }

  // A field that is missing is zero or empty.
  [[nodiscard]] std::int64_t integer(const std::string& field) const;
  [[nodiscard]] bool flag(const std::string& field) const { return integer(field) != 0; }
  [[nodiscard]] Fixed number(const std::string& field) const;
  [[nodiscard]] Vec3 vector(const std::string& field) const;
  [[nodiscard]] Quat rotation(const std::string& field) const;
  [[nodiscard]] std::string text(const std::string& field) const;

  /// The same in whatever order its fields were set.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  gd::Dictionary fields_;
};

using NamedRecords = std::vector<std::pair<std::string, ModifierRecord>>;

/// In the order that they run: overrides by name, and then the baked ones as their nodes stood.
NamedRecords records_in(const gd::Dictionary& modifiers);

/// It throws if the record is not valid.
Modifier modifier_of(const std::string& name, const ModifierRecord& record, const Rig& rig);

}  // namespace tactus::godot
