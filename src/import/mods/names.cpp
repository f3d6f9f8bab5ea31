#include "import/mods/names.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "math/text.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Shorter runs of letters are shared by chance.
constexpr std::size_t shortest_run = 4;
constexpr std::size_t shortest_word = 3;

enum class Letter : std::uint8_t { mark, digit, small, capital };

Letter kind_of_letter(char letter) {
  if (letter >= '0' && letter <= '9') {
    return Letter::digit;
  }
  if (letter >= 'A' && letter <= 'Z') {
    return Letter::capital;
  }
  const bool is_ascii = (static_cast<unsigned char>(letter) & 0x80U) == 0;
  return !is_ascii || (letter >= 'a' && letter <= 'z') ? Letter::small : Letter::mark;
}

bool names_a_kind(std::string_view word) {
  constexpr auto kinds = std::to_array<std::string_view>(
      {"ac", "anim", "animation", "animation_controller", "animation_controllers", "animations",
       "anims", "attachable", "client_entity", "entity", "geo", "geometry", "model", "rp"});
  return std::ranges::count(kinds, lower_case(word)) != 0;
}

std::size_t longest_shared_run(std::string_view one, std::string_view other) {
  std::size_t longest = 0;
  for (std::size_t start = 0; start + longest < one.size();) {
    if (other.find(one.substr(start, longest + 1)) != std::string_view::npos) {
      ++longest;
    } else {
      ++start;
    }
  }
  return longest;
}

std::vector<std::string> long_words_in(std::string_view title) {
  std::vector<std::string> found = words_in(title);
  std::erase_if(found, [](const std::string& word) {
    return word.size() < shortest_word || kind_of_letter(word.front()) == Letter::digit;
  });
  return found;
}

}  // namespace

std::string title_of(const std::filesystem::path& file) {
  const std::string stem = utf8_of(file.stem());
  std::string title = stem.substr(0, stem.find('.'));
  for (std::size_t dot = title.size(); dot < stem.size();) {
    const std::size_t next = std::min(stem.find('.', dot + 1), stem.size());
    if (!names_a_kind(stem.substr(dot + 1, next - dot - 1))) {
      title += stem.substr(dot, next - dot);
    }
    dot = next;
  }
  return title;
}

std::vector<std::string> words_in(std::string_view name) {
  std::vector<std::string> found;
  Letter before = Letter::mark;
  for (const char letter : name) {
    const Letter kind = kind_of_letter(letter);
    if (kind != Letter::mark) {
      if (kind != before && !(before == Letter::capital && kind == Letter::small)) {
        found.emplace_back();
      }
      found.back() += lower_case({&letter, 1});
    }
    before = kind;
  }
  return found;
}

std::string name_key(std::string_view title) {
  std::vector<std::string> parts = words_in(title);
  const auto is_suffix = [](const std::string& word) {
    return names_a_kind(word) || word == "texture" || word == "texturemap";
  };
  if (parts.size() > 1 && is_suffix(parts.back())) {
    parts.pop_back();
  }
  std::string key;
  for (const std::string& part : parts) {
    key += part;
  }
  return key;
}

std::vector<std::string> name_fragments(std::string_view title) {
  std::vector<std::string> fragments = long_words_in(title);
  const std::string key = name_key(title);
  for (std::size_t start = 0; start + shortest_run <= key.size(); ++start) {
    fragments.push_back(key.substr(start, shortest_run));
  }
  return fragments;
}

double similarity(std::string_view title, std::string_view other) {
  const std::string key = name_key(title);
  const std::string other_key = name_key(other);
  if (key == other_key) {
    return 1;
  }
  const std::vector<std::string> own_words = long_words_in(title);
  const std::vector<std::string> other_words = long_words_in(other);
  const bool shares_word = std::ranges::find_first_of(own_words, other_words) != own_words.end();
  const std::size_t run = longest_shared_run(key, other_key);
  const bool shares_run = run >= shortest_run && 2 * run >= std::min(key.size(), other_key.size());
  return shares_word || shares_run
             ? 2 * static_cast<double>(run) / static_cast<double>(key.size() + other_key.size())
             : 0;
}

std::string subject_of(const std::string& name) {
  constexpr std::string_view prefix = "animation.";
  const std::size_t found = lower_case(name).find(prefix);
  const std::string rest = found != std::string::npos ? name.substr(found + prefix.size()) : "";
  return rest.find('.') != std::string::npos ? rest.substr(0, rest.find('.')) : "";
}

std::string geometry_key(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.starts_with("geometry.") ? lower : "geometry." + lower;
}

std::string list_names(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name :
       std::span(names).first(std::min(names.size(), most_listed_names))) {
    list += (list.empty() ? "" : ", ") + quote(name);
  }
  return names.size() > most_listed_names
             ? words(list, " and ", names.size() - most_listed_names, " more")
             : list;
}

}  // namespace tactus::detail::bedrock
