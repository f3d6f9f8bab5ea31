#include "modifiers/stock_modifiers.hpp"

#include <algorithm>
#include <numbers>

#include "errors.hpp"
#include "values/transforms.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

std::optional<ModifierRecord::Kind> bakeable_kind_of(const gd::Node& node) {
  using Kind = ModifierRecord::Kind;
  if (node.call("get_meta", "tactus_cosmetic", false).is_truthy()) {
    return std::nullopt;
  }
  for (const auto& [name, kind] : {std::pair("LookAtModifier3D", Kind::look_at),
                                   {"TwoBoneIK3D", Kind::two_bone},
                                   {"CCDIK3D", Kind::ccd},
                                   {"FABRIK3D", Kind::fabrik}}) {
    if (node.is_class(name)) {
      return kind;
    }
  }
  return std::nullopt;
}

/// Reads one node. An IK node has a record for each of its settings.
class StockReader {
 public:
  StockReader(const Rig& rig, std::span<const JointTarget> targets, gd::Node node)
      : rig_(rig),
        targets_(targets),
        node_(std::move(node)),
        skeleton_(node_.get_parent().as<gd::Skeleton3D>()) {}

  std::vector<ModifierRecord> read(ModifierRecord::Kind kind) {
    using Kind = ModifierRecord::Kind;
    const auto count =
        kind == Kind::look_at ? 1 : node_.call("get_setting_count").as<std::int64_t>();
    std::vector<ModifierRecord> records;
    for (setting_ = 0; setting_ < count; ++setting_) {
      record_ = ModifierRecord(
          {{"kind", kind}, {"setting", setting_}, {"joins_previous", setting_ != 0}});
      if (kind == Kind::look_at) {
        read_look_at();
      } else if (kind == Kind::two_bone) {
        read_two_bone();
      } else {
        read_chain();
      }
      records.push_back(record_);
    }
    return records;
  }

  /// Empty unless the engine will draw it differently.
  std::string difference;

 private:
  void read_look_at() {
    constexpr std::int64_t from_bone = 1;
    constexpr std::int64_t from_node = 2;
    set_joint("joint", node_.get("bone"));
    for (const char* field : {"forward_axis", "primary_rotation_axis", "use_secondary_rotation",
                              "origin_offset", "use_angle_limitation"}) {
      copy(field);
    }
    // Before Godot 4.6 it has no such setting, and turns from the rest pose.
    record_.set("relative", node_.get("relative").is_truthy());
    if (record_.flag("use_angle_limitation")) {
      copy("symmetry_limitation");
      for (const char* limit : {"primary", "primary_positive", "primary_negative", "secondary",
                                "secondary_positive", "secondary_negative"}) {
        copy(words(limit, "_limit_angle"));
        copy(words(limit, "_damp_threshold"));
      }
    }
    const auto origin = node_.get("origin_from").as<std::int64_t>();
    if (origin == from_bone && node_.get("origin_bone").as<std::int64_t>() >= 0) {
      set_joint("origin", node_.get("origin_bone"));
    }
    const bool has_path = !node_.get("origin_external_node").text().empty();
    record_.set("has_origin_node", origin == from_node && has_path);
    if (node_.get("duration").as<double>() > 0) {
      difference = "its duration is left out, so it turns at once; fade its influence instead";
    }
  }

  void read_two_bone() {
    read_ends();
    set_joint("middle", ask("get_middle_bone"));
    record_.set("pole_direction", ask("get_pole_direction_vector"));
  }

  void read_chain() {
    read_ends();
    for (const char* field : {"max_iterations", "min_distance", "angular_delta_limit"}) {
      copy(field);
    }
    for (std::int64_t joint = 0; joint < ask("get_joint_count").as<std::int64_t>(); ++joint) {
      record_.set(words(joint, "/hinge"), ask("get_joint_rotation_axis_vector", joint));
      if (has_slanted_hinge(joint)) {
        difference = words("the rotation axis of joint ", joint,
                           " is not square to its bone, so the engine turns it either way, by "
                           "rounding errors; choose an axis that is");
      }
      if (const auto limit = ask("get_joint_limitation", joint).as<gd::Object>()) {
        if (!limit.is_class("JointLimitationCone3D")) {
          refuse("a joint has a limit that is not a JointLimitationCone3D");
        }
        record_.set(words(joint, "/cone"), limit.get("angle"));
        record_.set(words(joint, "/cone_right"),
                    ask("get_joint_limitation_right_axis_vector", joint));
        record_.set(words(joint, "/cone_rotation"),
                    ask("get_joint_limitation_rotation_offset", joint));
      }
    }
    const double most =
        node_.get("angular_delta_limit").as<double>() * node_.get("max_iterations").as<double>();
    if (!node_.get("deterministic").as<bool>() && most < std::numbers::pi / 2) {
      difference = words("it now acts as if it were deterministic, so a joint turns at most ",
                         std::llround(most * 180 / std::numbers::pi),
                         " degrees; raise its angular_delta_limit");
    }
  }

  [[nodiscard]] bool has_slanted_hinge(std::int64_t joint) const {
    constexpr double sine_of_a_degree = 0.0175;
    if (joint + 1 == ask("get_joint_count").as<std::int64_t>()) {
      return false;
    }
    const auto next = ask("get_joint_bone", joint + 1).as<std::int64_t>();
    const source::Vector bone = source::position(to_matrix(skeleton_.get_bone_rest(next)));
    const source::Vector hinge =
        to_doubles(ask("get_joint_rotation_axis_vector", joint).as<gd::Vector3>());
    return std::abs(source::dot(bone, hinge)) >
           sine_of_a_degree * source::length(bone) * source::length(hinge);
  }

  void read_ends() {
    constexpr std::int64_t from_parent = 6;
    const gd::Variant end = ask("get_end_bone");
    set_joint("root", ask("get_root_bone"));
    set_joint("end", end);
    copy("mutable_bone_axes");
    if (!ask("is_end_bone_extended").as<bool>()) {
      return;
    }
    record_.set("end_bone_length", ask("get_end_bone_length"));
    record_.set("end_bone_direction", ask("get_end_bone_direction"));
    if (record_.integer("end_bone_direction") == from_parent) {
      const source::Matrix rest = to_matrix(skeleton_.get_bone_rest(end.as<std::int64_t>()));
      source::Vector own{};
      for (std::size_t axis = 0; axis < own.size(); ++axis) {
        own[axis] = source::dot(source::column(rest, axis), source::position(rest));
      }
      record_.set("from_parent", to_raw(to_fixed_vector(source::normalized(own))));
    }
  }

  template <typename... More>
  gd::Variant ask(const char* method, More... more) const {
    return node_.call(method, setting_, more...);
  }

  void copy(const std::string& property) { record_.set(property, node_.get(property)); }

  void set_joint(const char* field, const gd::Variant& bone) {
    const auto found = std::ranges::find_if(targets_, [&](const JointTarget& target) {
      return target.object == skeleton_.id() && target.bone == bone.as<std::int64_t>();
    });
    if (found == targets_.end()) {
      refuse("one of its bones has not been chosen, or is not in the bake");
    }
    record_.set(field,
                std::string(rig_.joint_name(static_cast<std::size_t>(found - targets_.begin()))));
  }

  const Rig& rig_;
  std::span<const JointTarget> targets_;
  gd::Node node_;
  gd::Skeleton3D skeleton_;
  std::int64_t setting_ = 0;
  ModifierRecord record_;
};

bool is_among(const gd::Dictionary& modifiers, const NamedRecords::value_type& record) {
  const gd::Variant known = modifiers.get(gd::StringName(record.first));
  return ModifierRecord(known.as<gd::Dictionary>()).hash() == record.second.hash();
}

/// It throws if the runtime would refuse them.
void try_compiling(const Definitions& definitions, const NamedRecords& records) {
  const auto is_known = [&](const auto& record) { return is_among(definitions.modifiers, record); };
  if (std::ranges::all_of(records, is_known)) {
    return;
  }
  Definitions tried{.libraries = definitions.libraries, .parameters = definitions.parameters};
  for (const auto& [name, record] : records) {
    tried.modifiers.set(gd::StringName(name), record.fields());
  }
  CompiledLibrary::of(tried);
}

/// After its node, or after that one's path if the name is taken.
NamedRecords name_records(std::vector<ModifierRecord> records, const gd::Node& node,
                          const std::string& path, const NamedRecords& earlier,
                          const gd::Dictionary& overrides) {
  const auto is_like = [&](const NamedRecords::value_type& other) {
    return other.second.text("node").ends_with('/' + node.get_name().text());
  };
  const bool is_taken = std::ranges::any_of(earlier, is_like) || overrides.has(node.get_name());
  const std::string name = is_taken ? path : node.get_name().text();

  NamedRecords named;
  for (ModifierRecord& record : records) {
    record.set("node", path);
    record.set("order", static_cast<std::int64_t>(earlier.size() + named.size()));
    named.emplace_back(records.size() == 1 ? name : words(name, '/', named.size()), record);
  }
  return named;
}

}  // namespace

std::vector<gd::Node> modifier_nodes_of(const gd::Skeleton3D& skeleton) {
  std::vector<gd::Node> nodes;
  for (std::int64_t index = 0; index < skeleton.get_child_count(false); ++index) {
    if (const gd::Node child = skeleton.get_child(index); child.is_class("SkeletonModifier3D")) {
      nodes.push_back(child);
    }
  }
  return nodes;
}

StockModifiers read_stock_modifiers(const Definitions& definitions, const gd::Node& root) {
  const LibrarySet libraries = definitions.library_set();
  const auto rigged = std::ranges::find_if(libraries, [](const LibrarySet::value_type& library) {
    return library.second->require_pack().rig().joint_count() != 0;
  });
  StockModifiers found;
  if (rigged == libraries.end()) {
    return found;
  }
  const Pack& pack = rigged->second->require_pack();
  const std::vector<JointTarget> targets = find_joint_targets(pack, root);
  const auto add = [&](const gd::Node& node, ModifierRecord::Kind kind) {
    const std::string path = root.get_path_to(node, false).text();
    StockReader reader(pack.rig(), targets, node);
    const std::optional<std::string> fault = fault_of([&] {
      const NamedRecords named = name_records(reader.read(kind), node, path, found.records,
                                              overrides_in(definitions.modifiers));
      try_compiling(definitions, named);
      found.records.insert(found.records.end(), named.begin(), named.end());
    });
    if (fault || !reader.difference.empty()) {
      found.problems.push_back(words("modifier ", quote(path), fault ? " stays cosmetic: " : ": ",
                                     fault.value_or(reader.difference)));
    }
  };
  for (const gd::Skeleton3D& skeleton : skeletons_of(targets)) {
    for (const gd::Node& node : modifier_nodes_of(skeleton)) {
      if (const std::optional<ModifierRecord::Kind> kind = bakeable_kind_of(node)) {
        add(node, *kind);
      }
    }
  }
  return found;
}

std::vector<std::string> find_stale_modifiers(const Definitions& definitions,
                                              const NamedRecords& present) {
  std::vector<std::string> stale;
  for (const NamedRecords::value_type& record : present) {
    if (!is_among(definitions.modifiers, record)) {
      stale.push_back(record.first);
    }
  }
  for (const auto& [name, record] : records_in(definitions.modifiers)) {
    if (record.is_baked() &&
        std::ranges::count(present, name, &NamedRecords::value_type::first) == 0) {
      stale.push_back(name);
    }
  }
  return stale;
}

gd::Dictionary overrides_in(const gd::Dictionary& modifiers) {
  gd::Dictionary overrides;
  for (const auto& [name, record] : records_in(modifiers)) {
    if (!record.is_baked()) {
      overrides.set(gd::StringName(name), record.fields());
    }
  }
  return overrides;
}

}  // namespace tactus::godot
