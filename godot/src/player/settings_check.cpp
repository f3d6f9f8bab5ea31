#include "player/settings_check.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {

const SettingsDigest& SettingsCheck::digest() {
  constexpr std::size_t max_kept = 256;
  if (!digest_) {
    digest_ = SettingsDigest::of(list_());
    std::erase(own_digests_, *digest_);
    if (own_digests_.size() == max_kept) {
      own_digests_.erase(own_digests_.begin());
    }
    own_digests_.push_back(*digest_);
  }
  return *digest_;
}

std::string SettingsCheck::compare(const SettingsDigest& other) {
  if (other == digest() || std::ranges::count(own_digests_, other) != 0) {
    return "";
  }
  return "the state was saved by a node that differs from this one in " +
         describe_difference(list_(), other);
}

void SettingsCheck::report(const SettingsDigest& other) {
  if (other == reported_) {
    return;
  }
  if (const std::string difference = compare(other); !difference.empty()) {
    reported_ = other;
    gd::print_error(words(node_.describe(), ": ", difference,
                          ". Peers must have the same bake and settings, or they will desync."));
  }
}

}  // namespace tactus::godot
