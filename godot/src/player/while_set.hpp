#pragma once

#include <utility>

namespace tactus::godot {

/// Gives a variable a value for a scope.
template <typename T>
class WhileSet {
 public:
  WhileSet(T& variable, T value) : variable_(variable), old_(std::exchange(variable, value)) {}
  WhileSet(const WhileSet&) = delete;
  WhileSet& operator=(const WhileSet&) = delete;
  ~WhileSet() { variable_ = old_; }

 private:
  T& variable_;
  T old_;
};

}  // namespace tactus::godot
