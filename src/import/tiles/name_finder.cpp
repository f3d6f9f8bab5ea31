#include "import/tiles/name_finder.hpp"

namespace tactus::detail::tiles {
namespace {

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// Such a name could not be told from a frame's number.
bool is_bare_number(std::string_view name) {
  return name.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

void NameFinder::add(const std::string& name) {
  names_.insert(name);
  if (!is_bare_number(name)) {
    lengths_.insert(name.size());
  }
}

std::string_view NameFinder::find_in(std::string_view text, ReadContext& context) const {
  constexpr std::uint64_t work_per_search = 16;
  const auto splits_word = [&](std::size_t place) {
    return place > 0 && place < text.size() && is_letter(text[place - 1]) && is_letter(text[place]);
  };
  for (auto length = lengths_.lower_bound(text.size()); length != lengths_.end(); ++length) {
    context.count_work((text.size() - *length + 1) * (work_per_search + *length / work_per_search));
    for (std::size_t start = 0; start + *length <= text.size(); ++start) {
      const std::string_view part = text.substr(start, *length);
      if (!splits_word(start) && !splits_word(start + *length) && contains(part) &&
          !is_bare_number(part)) {
        return part;
      }
    }
  }
  return {};
}

}  // namespace tactus::detail::tiles
