#include "scene/imported_names.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "tactus/math/text.hpp"

namespace tactus::godot {
namespace {

constexpr std::array<std::string_view, 4> names_for_unnamed{"bone", "Node", "Mesh", "Camera"};

/// The editor takes these off a node's name, with the "-", "_" or "$" before them.
constexpr std::array<std::string_view, 10> import_hints{
    "col",     "convcol", "colonly", "convcolonly", "occ",
    "occonly", "navmesh", "rigid",   "vehicle",     "wheel"};

std::string allowed_form(std::string_view name, bool is_bone) {
  const std::string_view forbidden = is_bone ? ":/" : ".:@/\"%";
  std::string allowed(name);
  std::ranges::replace_if(
      allowed, [&](char letter) { return forbidden.find(letter) != std::string_view::npos; }, '_');
  return allowed;
}

std::string_view without_number(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789_") + 1);
}

std::string_view without_hint(std::string_view name) {
  const std::string_view plain = without_number(name);
  const std::size_t mark = plain.find_last_of("-_$");
  const bool has_hint = mark != std::string_view::npos &&
                        std::ranges::count(import_hints, lower_case(plain.substr(mark + 1))) != 0;
  return has_hint ? plain.substr(0, mark) : name;
}

/// A node gets "2" and a bone "_2". A bone of a Bedrock model gets "_".
bool is_numbered_form(std::string_view name, std::string_view given, bool is_bone) {
  if (!name.starts_with(given)) {
    return false;
  }
  const std::string_view added = name.substr(given.size());
  const std::size_t marks = std::min(added.find_first_not_of('_'), added.size());
  return added.empty() || ((marks != 0) == is_bone &&
                           added.find_first_not_of("0123456789", marks) == std::string_view::npos);
}

}  // namespace

ImportedName::ImportedName(std::string_view joint) : whole_(joint), stem_(joint) {
  const std::size_t mark = joint.rfind('_');
  const char* end = joint.data() + joint.size();
  std::int64_t number = 0;
  if (mark == std::string_view::npos || joint.substr(mark + 1).starts_with('-')) {
    return;
  }
  const auto [last, fault] = std::from_chars(joint.data() + mark + 1, end, number);
  if (fault == std::errc() && last == end && (number >= 2 || joint.substr(0, mark) == "node")) {
    stem_ = joint.substr(0, mark);
    number_ = number;
  }
}

bool ImportedName::is(std::string_view name, bool is_bone) const {
  return name == allowed_form(whole_, is_bone);
}

bool ImportedName::may_be(std::string_view name, bool is_bone) const {
  const auto is_form_of = [&](std::string_view given) {
    const std::string allowed = allowed_form(given, is_bone);
    return is_numbered_form(name, allowed, is_bone) ||
           (!is_bone && is_numbered_form(name, without_hint(allowed), is_bone));
  };
  const bool is_unnamed = stem_ == "node" && stem_ != whole_;
  return is_form_of(whole_) || is_form_of(stem_) ||
         (is_unnamed && std::ranges::any_of(names_for_unnamed, is_form_of));
}

}  // namespace tactus::godot
