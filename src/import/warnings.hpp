#pragma once

#include <set>
#include <string>
#include <vector>

#include "source/input_error.hpp"

namespace tactus::detail {

/// Collects an import's warnings, each after the place that was being read, and each once.
class Warnings {
 public:
  template <typename... Parts>
  void add(const Parts&... parts) {
    add_here(words(parts...));
  }

  /// Runs `work`, and puts `place` in front of its warnings and of any refusal.
  template <typename Work>
  decltype(auto) within(const std::string& place, Work work) {
    const Visit visit(*this, place);
    return detail::within(place, work);
  }

  /// The same, but a refusal costs only this part: it becomes a warning, and false is returned.
  template <typename Work>
  bool attempt(const std::string& place, Work work) {
    const Visit visit(*this, place);
    try {
      work();
      return true;
    } catch (const OutOfMemory&) {
      throw;
    } catch (const InputError& refusal) {
      add(refusal.what(), "; it is left out");
      return false;
    }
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
