#pragma once

#include <memory>
#include <utility>

namespace tactus::detail {

/// Holds a std::function that may be replaced while it runs.
template <typename Function>
class Callback {
 public:
  void set(Function function) {
    function_ = function ? std::make_shared<const Function>(std::move(function)) : nullptr;
  }

  explicit operator bool() const { return function_ != nullptr; }

  template <typename... Arguments>
  auto operator()(Arguments&&... arguments) const {
    const std::shared_ptr<const Function> running = function_;
    return (*running)(std::forward<Arguments>(arguments)...);
  }

 private:
  std::shared_ptr<const Function> function_;
};

}  // namespace tactus::detail
