#pragma once

#include <map>
#include <string>
#include <vector>

#include "pack/tracks.hpp"
#include "tactus/source/tracks.hpp"

namespace tactus::detail {

/// Bakes one clip's values, and keeps each text or resource once.
class ValueBaker {
 public:
  Argument bake(const source::Value& value);

  /// Brings a value from another clip into this one.
  Argument adopt(const Argument& value, const ValueBaker& owner);

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::int64_t index_of(const std::string& text);

  std::vector<std::string> texts_;
  std::map<std::string, std::int64_t> indices_;
};

}  // namespace tactus::detail
