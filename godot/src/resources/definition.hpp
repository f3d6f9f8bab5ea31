#pragma once

#include <atomic>
#include <cstdint>

#include "bind/extension.hpp"

namespace tactus::godot {

/// A resource that players compile. Revisions tell them cheaply when to do that again.
class Definition : public gd::Extends<gd::Resource> {
 public:
  /// No other definition has ever had this one.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Rises when any definition changes.
  static std::uint64_t latest_revision() { return latest.load(std::memory_order_relaxed); }

  [[nodiscard]] std::string describe() const override {
    const std::string path = self().get_path().text();
    return path.empty() ? Extension::describe() : path;
  }

 protected:
  void mark_changed() {
    revision_ = ++latest;
    self().emit_changed();
  }

 private:
  static inline std::atomic<std::uint64_t> latest;
  std::uint64_t revision_ = ++latest;
};

}  // namespace tactus::godot
