#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "molang/bytecode.hpp"
#include "molang/syntax.hpp"

namespace tactus::molang {

/// Every name in a program. A struct has no cell of its own: each member is a name, and assigning a
/// struct copies the members that the program mentions.
class NameTable {
 public:
  void add(const Tree& tree);

  /// Gives each side of a copy the members that the other has.
  void match_members();

  /// In order.
  [[nodiscard]] std::vector<std::string> all() const;

  /// Fills in the program's names and slots.
  Result<void> allot_slots(ProgramData& program);

  /// Of a name that is not a temporary, or of the first cell of such a row.
  [[nodiscard]] std::uint32_t slot_of(const std::string& name) const {
    return names_.at(name).slot;
  }

  [[nodiscard]] bool contains(const std::string& name) const { return names_.contains(name); }

  /// What follows the name in each of its members, such as ".x" or "[]".
  [[nodiscard]] std::vector<std::string> members_of(const std::string& name) const;

 private:
  struct Entry {
    bool is_assigned = false;
    std::uint32_t slot = 0;
  };

  std::map<std::string, Entry> names_;

  /// Each pair is to, and from.
  std::set<std::pair<std::string, std::string>> copies_;
};

}  // namespace tactus::molang
