#include "modifiers/modifier_guard.hpp"

#include <algorithm>
#include <bit>

#include "errors.hpp"
#include "modifiers/stock_modifiers.hpp"

namespace tactus::godot {
namespace {

std::vector<gd::Node> cosmetic_nodes_of(const ModifierGuard::Watched& watched) {
  const gd::Skeleton3D skeleton(watched.skeleton);
  std::vector<gd::Node> nodes = skeleton ? modifier_nodes_of(skeleton) : std::vector<gd::Node>();
  std::erase_if(nodes, [&](const gd::Node& node) {
    return std::ranges::count(watched.baked, node.id()) != 0;
  });
  return nodes;
}

std::string cosmetic_warning(const std::string& modifiers, const gd::Skeleton3D& skeleton,
                             std::int64_t bone) {
  return words("Bone ", quote(skeleton.get_bone_name(bone).text()), " carries a hit shape, and ",
               modifiers,
               " moves it. The shape does not follow, since only a LookAtModifier3D, "
               "TwoBoneIK3D, CCDIK3D or FABRIK3D that has been baked moves hit shapes.");
}

bool has_moved(const gd::Transform3D& before, const gd::Transform3D& after) {
  using Numbers = std::array<float, 12>;
  return !std::ranges::equal(std::bit_cast<Numbers>(before), std::bit_cast<Numbers>(after),
                             [](float a, float b) { return std::abs(a - b) < 1e-3F; });
}

/// The values of its properties that name bones, but for those that it only reads.
std::vector<std::string> bones_named_by(const gd::Node& modifier) {
  std::vector<std::string> bones;
  for (const gd::Variant& property : modifier.call("get_property_list").as<gd::Array>().items()) {
    const std::string name = property.as<gd::Dictionary>().get("name").text();
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
    if (has("bone") && !has("reference") && !has("origin") && !has("center")) {
      bones.push_back(modifier.get(name).text());
    }
  }
  return bones;
}

bool is_at_or_below(const gd::Skeleton3D& skeleton, std::int64_t bone,
                    std::span<const std::string> names) {
  while (bone >= 0 && std::ranges::count(names, skeleton.get_bone_name(bone).text()) == 0) {
    bone = skeleton.get_bone_parent(bone);
  }
  return bone >= 0;
}

}  // namespace

ModifierGuard::~ModifierGuard() {
  try {
    for (const gd::ObjectId id : brackets_) {
      if (const gd::Node bracket(id); bracket) {
        bracket.queue_free();
      }
    }
  } catch (const std::exception& error) {
    gd::print_error(error.what());
  }
}

void ModifierGuard::watch(Watched watched) {
  const gd::Skeleton3D skeleton(watched.skeleton);
  if (std::exchange(watched_, std::move(watched)).skeleton == gd::ObjectId()) {
    skeleton.connect("child_order_changed", gd::Callable(self().pointer(), "_on_children_changed"));
  }
  // A node cannot take a child while its own are becoming ready.
  skeleton.is_node_ready() ? find_modifiers() : on_children_changed();
}

void ModifierGuard::on_children_changed() {
  self().call_deferred("_find_modifiers");
}

void ModifierGuard::find_modifiers() {
  cosmetic_.clear();
  for (const gd::Node& node : cosmetic_nodes_of(watched_)) {
    cosmetic_.push_back(node.id());
  }
  const gd::Skeleton3D skeleton(watched_.skeleton);
  const bool is_needed = !watched_.baked.empty() || !cosmetic_.empty();
  if (!skeleton || !is_needed || brackets_[0] != gd::ObjectId()) {
    return;
  }
  const std::array callbacks{"_before_modifiers", "_after_modifiers"};
  for (std::size_t end = 0; end < brackets_.size(); ++end) {
    const auto bracket = gd::construct("SkeletonModifier3D").as<gd::Node>();
    brackets_[end] = bracket.id();
    bracket.connect("modification_processed", gd::Callable(self().pointer(), callbacks[end]));
    // The engine's INTERNAL_MODE_FRONT and INTERNAL_MODE_BACK are 1 and 2.
    skeleton.call("add_child", bracket, false, static_cast<std::int64_t>(end + 1));
  }
}

void ModifierGuard::before_modifiers() {
  static const gd::ConstantName active("active");
  for (const gd::ObjectId id : watched_.baked) {
    if (const gd::Node node(id); node && node.get(active).as<bool>()) {
      node.set(active, false);
      turned_off_.push_back(id);
    }
  }
  const gd::Skeleton3D skeleton(watched_.skeleton);
  poses_.clear();
  for (const std::int64_t bone : watched_.shape_bones) {
    if (!has_warned_ && !cosmetic_.empty() && bone < skeleton.get_bone_count()) {
      poses_.push_back(skeleton.get_bone_global_pose(bone));
    }
  }
}

void ModifierGuard::after_modifiers() {
  static const gd::ConstantName active("active");
  for (const gd::ObjectId id : turned_off_) {
    if (const gd::Node node(id); node) {
      node.set(active, true);
    }
  }
  turned_off_.clear();
  const gd::Skeleton3D skeleton(watched_.skeleton);
  const std::span<const std::int64_t> bones = watched_.shape_bones;
  for (std::size_t index = 0; poses_.size() == bones.size() && index < bones.size(); ++index) {
    if (!has_warned_ && has_moved(poses_[index], skeleton.get_bone_global_pose(bones[index]))) {
      warn_of(bones[index]);
    }
  }
}

void ModifierGuard::warn_of(std::int64_t bone) {
  has_warned_ = true;
  std::string names;
  for (const gd::Node& node : cosmetic_nodes_of(watched_)) {
    names += words(names.empty() ? "" : " or ", quote(node.get_name().text()));
  }
  gd::print_warning(words(describe_node(gd::Node(watched_.player)), ": ",
                          cosmetic_warning(names, gd::Skeleton3D(watched_.skeleton), bone)));
}

void ModifierGuard::bind() {
  auto binder = gd::ClassBinder::add<ModifierGuard>(
      "Keeps a skeleton's baked modifiers from being applied twice.",
      "A [TactusPlayer] makes these for itself. Scripts have no use for them.");
  binder.method<&ModifierGuard::on_children_changed>("_on_children_changed", {}, "");
  binder.method<&ModifierGuard::find_modifiers>("_find_modifiers", {}, "");
  binder.method<&ModifierGuard::before_modifiers>("_before_modifiers", {}, "");
  binder.method<&ModifierGuard::after_modifiers>("_after_modifiers", {}, "");
}

std::vector<std::string> find_cosmetic_warnings(const ModifierGuard::Watched& watched) {
  const gd::Skeleton3D skeleton(watched.skeleton);
  std::vector<std::string> warnings;
  for (const gd::Node& node : cosmetic_nodes_of(watched)) {
    const std::vector<std::string> named = bones_named_by(node);
    const auto moved = std::ranges::find_if(watched.shape_bones, [&](std::int64_t bone) {
      return is_at_or_below(skeleton, bone, named);
    });
    if (moved != watched.shape_bones.end()) {
      warnings.push_back(cosmetic_warning(quote(node.get_name().text()), skeleton, *moved));
    }
  }
  return warnings;
}

}  // namespace tactus::godot
