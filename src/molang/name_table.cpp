#include "molang/name_table.hpp"

#include <algorithm>

#include "molang/spelling.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::molang {

void NameTable::add(const Tree& tree) {
  using Kind = Node::Kind;
  for (const Node* node : tree.live_nodes()) {
    if (node->kind != Kind::constant && !node->text.empty()) {
      names_.try_emplace(node->text);
    }
    if (node->kind == Kind::assignment || node->kind == Kind::for_each) {
      const Node& target = tree[node->children[0]];
      const Node& value = tree[node->children[1]];
      names_[target.text].is_assigned = true;
      if (target.kind == Kind::name && value.kind == Kind::name) {
        copies_.emplace(target.text, value.text);
      }
    }
  }
}

std::vector<std::string> NameTable::members_of(const std::string& name) const {
  std::vector<std::string> members;
  for (const std::string& prefix : {name + '.', items_of(name)}) {
    for (auto entry = names_.lower_bound(prefix);
         entry != names_.end() && entry->first.starts_with(prefix); ++entry) {
      members.push_back(entry->first.substr(name.size()));
    }
  }
  return members;
}

void NameTable::match_members() {
  // A struct that is copied into its own member would grow for ever.
  constexpr int max_rounds = 4;
  for (int round = 0; round < max_rounds; ++round) {
    for (const auto& [to, from] : copies_) {
      if (names_.size() > limits::molang_variables) {
        return;
      }
      const std::vector<std::string> wanted = members_of(to);
      for (const std::string& member : members_of(from)) {
        names_[to + member].is_assigned = true;
      }
      for (const std::string& member : wanted) {
        names_.try_emplace(from + member);
      }
    }
  }
}

std::vector<std::string> NameTable::all() const {
  std::vector<std::string> names;
  names.reserve(names_.size());
  for (const auto& [name, entry] : names_) {
    names.push_back(name);
  }
  return names;
}

Result<void> NameTable::allot_slots(ProgramData& program) {
  std::vector<std::string>& slots = program.slot_names;
  slots.assign(builtin_names.begin(), builtin_names.end());
  for (auto& [name, entry] : names_) {
    const auto builtin = std::ranges::find(builtin_names, name);
    if (builtin != builtin_names.end() || is_temporary(name)) {
      entry.slot = static_cast<std::uint32_t>(builtin - builtin_names.begin());
      continue;
    }
    entry.slot = static_cast<std::uint32_t>(slots.size());
    program.names.push_back({name, entry.is_assigned});
    for (std::int64_t index = 0; is_row(name) && std::cmp_less(index, limits::molang_list);
         ++index) {
      slots.push_back(name_in_row(name, index));
    }
    if (!is_row(name)) {
      slots.push_back(name);
    }
  }
  if (std::max(slots.size(), names_.size()) > limits::molang_variables) {
    return fail("it has more than " + std::to_string(limits::molang_variables) +
                " queries and variables");
  }
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    program.slots.emplace(slots[slot], slot);
  }
  return {};
}

}  // namespace tactus::molang
