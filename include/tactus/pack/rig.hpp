#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

namespace tactus {
namespace detail {
struct RigData;
}

/// A hierarchy of joints with a rest pose, and the morph weights that go with it. A pack that
/// animates only properties has a rig with no joints.
///
/// Joints are numbered with parents before children, and their names are unique. Indices passed in
/// must be in range. A Rig is an immutable handle: copies are cheap, and keep the data alive.
class Rig {
 public:
  explicit Rig(std::shared_ptr<const detail::RigData> data) : data_(std::move(data)) {}

  [[nodiscard]] std::size_t joint_count() const;
  [[nodiscard]] std::string_view joint_name(std::size_t joint) const;
  [[nodiscard]] std::optional<std::size_t> find_joint(std::string_view name) const;

  /// Nothing for a root.
  [[nodiscard]] std::optional<std::size_t> parent(std::size_t joint) const;

  [[nodiscard]] std::size_t morph_count() const;
  [[nodiscard]] std::string_view morph_name(std::size_t morph) const;

  /// The joint that carries the morphed mesh. Morph names are unique within that joint.
  [[nodiscard]] std::size_t morph_joint(std::size_t morph) const;
  [[nodiscard]] std::optional<std::size_t> find_morph(std::size_t joint,
                                                      std::string_view name) const;

  /// Whether both are handles to the same data. Equal rigs of two packs are not.
  [[nodiscard]] bool is_copy_of(const Rig& other) const { return data_ == other.data_; }

  /// For the library's own use.
  [[nodiscard]] const detail::RigData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::RigData> data_;
};

}  // namespace tactus
