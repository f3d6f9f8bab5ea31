#include "scene/paths.hpp"

#include <algorithm>

#include "project_settings.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

gd::Node top_of(gd::Node node) {
  while (gd::Node parent = node.get_parent()) {
    node = std::move(parent);
  }
  return node;
}

/// The engine numbers the names that it makes up, such as @Node3D@41, by a count that peers do not
/// share. So those are numbered again, by their order under one parent.
std::int64_t copy_number_of(const gd::Node& node, const gd::Node& parent) {
  constexpr const char* own_number = "_tactus_copy";
  constexpr const char* last_number = "_tactus_copies";
  const auto kept = node.call("get_meta", own_number, gd::Array()).as<gd::Array>().items();

  // A node that was duplicated or moved has another's number.
  const std::string path = node.get_path().text();
  if (kept.size() == 2 && kept[0].text() == path) {
    return kept[1].as<std::int64_t>();
  }
  const std::int64_t number = parent.call("get_meta", last_number, 0).as<std::int64_t>() + 1;
  parent.call("set_meta", last_number, number);
  node.call("set_meta", own_number, gd::Array(std::array<gd::Variant, 2>{path, number}));
  return number;
}

}  // namespace

void add_hidden_child(const gd::Node& parent, const gd::Node& child) {
  // The engine's INTERNAL_MODE_BACK.
  constexpr int internal_mode = 2;
  parent.call("add_child", child, false, internal_mode);
}

gd::Node multiplayer_root(const gd::Node& node) {
  const std::string root_path = node.get_multiplayer().get("root_path").as<gd::NodePath>().text();
  return node.get_node_or_null(gd::NodePath(root_path.empty() ? "/root" : root_path));
}

std::uint64_t seed_of(const gd::Node& node) {
  const gd::ObjectId top = multiplayer_root(node).id();
  std::uint64_t seed = 0;
  for (gd::Node step = node; step.id() != top && step.get_parent(); step = step.get_parent()) {
    const std::string name = step.get_name().text();
    seed = hash_text(name.starts_with('@')
                         ? '@' + std::to_string(copy_number_of(step, step.get_parent()))
                         : name,
                     seed);
  }
  return seed;
}

TrackPath TrackPath::parse(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::string_view node = text.substr(0, colon);
  return {node.empty() ? "." : std::string(node),
          std::string(text.substr(std::min(colon + 1, text.size())))};
}

Target Target::find(const gd::Node& root, std::string_view path, Last last) {
  TrackPath rest = TrackPath::parse(path);
  Target target{root ? root.get_node_or_null(gd::NodePath(rest.node)) : gd::Node()};
  while (target.object && !rest.member.empty()) {
    rest = TrackPath::parse(rest.member);
    const bool may_enter = target.members.empty() && (last == Last::object || !rest.member.empty());
    if (const auto inner =
            may_enter ? target.object.get(rest.node).as<gd::Resource>() : gd::Resource()) {
      target.object = inner;
    } else {
      target.members.push_back(rest.node);
    }
  }
  return target;
}

std::string describe_node(const gd::Node& node) {
  std::string name = node.is_inside_tree() ? node.get_path().text() : node.get_name().text();

  // The edited scene lies deep among the editor's own nodes, which have names like @Panel@14.
  if (const std::size_t last = name.rfind('@'); is_in_editor() && last != std::string::npos) {
    name.erase(0, name.find('/', last) + 1);
  }
  return name.empty() ? node.get_class().text() : name;
}

std::optional<std::string> path_between(const gd::Node& from, const gd::Node& to) {
  if (top_of(from).pointer() != top_of(to).pointer()) {
    return std::nullopt;
  }
  return from.get_path_to(to, false).text();
}

}  // namespace tactus::godot
