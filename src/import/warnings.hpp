#pragma once

#include <set>
#include <string>
#include <vector>

#include "tactus/io/input_error.hpp"

namespace tactus::detail {

/// Collects an import's warnings, each after the place that was being read, and each once.
class Warnings {
 public:
  template <typename... Parts>
  void add(const Parts&... parts) {
    add_here(words(parts...));
  }

  /// Runs `work`, and puts `place` in front of its warnings and of any InputError.
  template <typename Work>
  decltype(auto) within(const std::string& place, Work work) {
    const Visit visit(*this, place);
    return tactus::within(place, work);
  }

  /// The same, but an InputError costs only this part: it becomes a warning, and false is returned.
  template <typename Work>
  bool attempt(const std::string& place, Work work) {
    const Visit visit(*this, place);
    const std::optional<std::string> fault = fault_of(work);
    if (fault) {
      add(*fault, "; it is left out");
    }
    return !fault;
  }

  std::vector<std::string> take();

 private:
  class Visit {
   public:
    Visit(Warnings& warnings, const std::string& place);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { warnings_.prefix_.resize(outer_size_); }

   private:
    Warnings& warnings_;
    std::size_t outer_size_;
  };

  void add_here(const std::string& text);

  std::string prefix_;
  std::vector<std::string> texts_;
  std::set<std::string> seen_;
  std::size_t dropped_ = 0;
};

}  // namespace tactus::detail
