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

Target Target::find(const gd::Node& root, std::string_view path) {
  const TrackPath parsed = TrackPath::parse(path);
  const gd::Node node = root ? root.get_node_or_null(gd::NodePath(parsed.node)) : gd::Node();
  if (!node) {
    return {};
  }
  // The node, the innermost resource, and what is left. All are empty if a property is missing.
  const std::vector found = root.get_node_and_resource(gd::NodePath(parsed.text())).items();
  const auto resource = found[1].as<gd::Object>();
  Target target{resource ? resource : node};
  const bool is_found = static_cast<bool>(found[0].as<gd::Object>());
  for (TrackPath rest = is_found ? TrackPath::parse(found[2].text()) : parsed;
       !rest.member.empty();) {
    rest = TrackPath::parse(rest.member);
    target.members.push_back(rest.node);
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
