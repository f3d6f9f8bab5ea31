#include "scene/paths.hpp"

#include "project_settings.hpp"

namespace tactus::godot {
namespace {

gd::Node top_of(gd::Node node) {
  while (gd::Node parent = node.get_parent()) {
    node = std::move(parent);
  }
  return node;
}

}  // namespace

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
