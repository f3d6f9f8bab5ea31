#include "import/unique_names.hpp"

#include <map>
#include <set>

namespace tactus::detail {

std::vector<std::string> unique_names(std::span<const std::string> given,
                                      const std::string& unnamed) {
  std::set<std::string> taken(given.begin(), given.end());
  std::set<std::string> kept;
  std::map<std::string, std::size_t> next_numbers;
  std::vector<std::string> names;
  for (const std::string& name : given) {
    if (!name.empty() && kept.insert(name).second) {
      names.push_back(name);
      continue;
    }
    const std::string stem = name.empty() ? unnamed + '_' + std::to_string(names.size()) : name;
    std::size_t& number = next_numbers.try_emplace(stem, 2).first->second;
    std::string candidate = stem;
    while (!taken.insert(candidate).second) {
      candidate = stem + '_' + std::to_string(number++);
    }
    names.push_back(candidate);
  }
  return names;
}

}  // namespace tactus::detail
