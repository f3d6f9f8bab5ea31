#include "playback/modifiers/modifier_compiler.hpp"

#include <algorithm>

#include "pack/units.hpp"
#include "playback/library/commands.hpp"
#include "playback/library/parameters.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

/// After a fault it goes on with harmless values, and keeps only the first.
class ModifierCompiler {
 public:
  ModifierCompiler(const Modifier& given, LibraryData& library)
      : given_(given), library_(library), rig_(library.rig->data()) {}

  Result<void> compile(LibraryModifier& out) {
    require(check_ticks("its fade", given_.fade));
    share(given_.weight, "its weight");
    require(given_.step >= 0, "its step is negative");
    out.weight = input({.name = "weight", .initial = given_.weight, .range = {{0, 1}}});
    out.joins_previous = given_.joins_previous;
    std::visit([&](const auto& kind) { out.kind = convert(kind); }, given_.kind);
    out.changed = std::move(changed_);
    out.read = std::move(read_);
    return outcome_.map([&] { library_.parameters[out.weight].fade = given_.fade; });
  }

 private:
  OverrideData convert(const modifier::Override& given) {
    using Channel = modifier::Override::Channel;
    OverrideData data{changed_joint(given.joint), given.channel, given.adds};
    if (given.channel == Channel::position) {
      data.value = point_input("position");
    } else if (given.channel == Channel::rotation) {
      data.value = input({.name = "rotation", .type = ParameterType::rotation});
    } else {
      require(given.channel == Channel::scale, "its channel is not one that exists");
      data.value = input({.name = "scale", .initial = 1, .type = ParameterType::vector3});
    }
    return data;
  }

  HideData convert(const modifier::Hide& given) { return {changed_joint(given.joint)}; }

  LookAtData convert(const modifier::LookAt& given) {
    LookAtData data{.joint = changed_joint(given.joint)};
    q28::Number total = 0;
    for (const auto& [name, own_share] : given.spine) {
      const Joint link = changed_joint(name);
      require_above(link, data.joint);
      if (!data.spine.empty()) {
        require_above(data.spine.back().joint, link);
      }
      total += share(own_share, "a share");
      data.spine.push_back({link, std::min(total, q28::one)});
    }
    // Three thirds, each rounded up, are still the whole.
    require(total <= q28::one + q28::one / 1000, "the shares of its spine come to more than 1");

    data.forward = given.forward ? unit_axis(*given.forward, "its forward axis")
                                 : at_rest(data.joint, facing());
    const q28::Vector up =
        given.up ? unit_axis(*given.up, "its up axis") : at_rest(data.joint, {0, q28::one, 0});
    const q28::Polar left = polar(cross(up, data.forward));
    require(left.length > q28::one / 1000, "its forward and up axes must point different ways");
    data.up = cross(data.forward, left.direction);
    data.yaw_limits = {limit(given.right), limit(given.left)};
    data.pitch_limits = {limit(given.downward), limit(given.upward)};
    data.from_rest = given.from_rest;
    data.takes_direction = given.takes_direction;
    if (!given.origin.empty()) {
      data.origin = read_.emplace_back(joint(given.origin));
    }
    data.origin_offset = point_in(data.origin.value_or(parent_of(data.joint)), given.origin_offset);
    data.target = point_input("target");
    return data;
  }

  TwoBoneData convert(const modifier::TwoBoneIk& given) {
    TwoBoneData data{limb(given), point_input("target")};
    if (given.has_pole) {
      data.pole = point_input("pole");
    }
    if (given.sets_rotation) {
      require(data.limb.end != data.limb.middle, "it has no end joint of its own to turn");
      changed_.push_back(data.limb.end);
      data.rotation = input({.name = "rotation", .type = ParameterType::rotation});
    }
    return data;
  }

  FeetData convert(const modifier::Feet& given) {
    FeetData data{changed_joint(given.hips)};
    require(!given.legs.empty() && given.legs.size() <= limits::legs,
            "it must have from 1 to " + std::to_string(limits::legs) + " legs");
    for (const modifier::Limb& leg : given.legs) {
      const LimbData own = limb(leg);
      require_above(data.hips, own.root);
      changed_.push_back(own.end);
      data.legs.push_back({own, input({.name = leg.end + ".height", .step = given_.step}),
                           input({.name = leg.end + ".normal",
                                  .type = ParameterType::vector3,
                                  .initial_vector = Vec3{0, 1, 0}})});
    }
    if (given.max_drop) {
      data.max_drop = distance(*given.max_drop, "its max_drop");
    } else if (!data.legs.empty()) {
      const LimbData& first = data.legs.front().limb;
      data.max_drop = (rest_distance(first.root, first.middle) +
                       rest_distance(first.middle, first.end, first.tip)) /
                      2;
    }
    return data;
  }

  ChainData convert(const modifier::ChainIk& given) {
    ChainData data = chain(given);
    for (const modifier::ChainIk::Limit& own : given.limits) {
      const auto link = std::ranges::find(data.links, joint(own.joint), &ChainLink::joint);
      if (link == data.links.end()) {
        require(false, "it has a limit for " + quote(own.joint) + ", which it does not turn");
        continue;
      }
      require(std::ranges::count(given.limits, own.joint, &modifier::ChainIk::Limit::joint) == 1,
              "it has two limits for " + quote(own.joint));
      require(own.low >= -pi && own.low <= own.high && own.high <= pi,
              "a hinge's low angle must not be above its high one, and both must be within half a "
              "turn");
      require(own.hinge ? own.cone == pi : own.low == -pi && own.high == pi,
              "a limit is either a hinge with a low and a high angle, or a cone");
      link->hinge = own.hinge ? unit_axis(*own.hinge, "a hinge") : q28::Vector();
      link->low = q28::from_fixed(std::clamp(own.low, -pi, pi));
      link->high = std::max(link->low, q28::from_fixed(std::clamp(own.high, -pi, pi)));
      link->cone = own.hinge ? std::nullopt : std::optional(angle(own.cone, "a cone"));
    }
    return data;
  }

  GodotTwoBoneData convert(const modifier::GodotTwoBoneIk& given) {
    return {limb({.root = given.root, .middle = given.middle, .end = given.end, .tip = given.tip}),
            q28::unit(given.pole_direction), given.has_mutable_axes, point_input("target"),
            point_input("pole")};
  }

  GodotChainData convert(const modifier::GodotChainIk& given) {
    GodotChainData data{chain(given), angle(given.max_step, "its max_step"),
                        given.has_mutable_axes};
    for (std::size_t index = 0; index < std::min(given.joints.size(), data.chain.links.size());
         ++index) {
      const modifier::GodotChainIk::Joint& own = given.joints[index];
      ChainLink& link = data.chain.links[index];
      link.hinge = q28::unit(own.hinge);
      link.cone = own.cone ? std::optional(angle(*own.cone, "a cone")) : std::nullopt;
      link.cone_right = q28::unit(own.cone_right);
      link.cone_rotation = q28::normalized(own.cone_rotation);
    }
    return data;
  }

  // The parts that several kinds have.

  LimbData limb(const modifier::Limb& given) {
    LimbData data{changed_joint(given.root), changed_joint(given.middle),
                  read_.emplace_back(joint(given.end))};
    require_above(data.root, data.middle);
    if (data.end != data.middle) {
      require_above(data.middle, data.end);
    } else {
      require(given.tip != Vec3(), "its end is its middle joint, so it needs a tip");
    }
    data.tip = point_in(data.end, given.tip);
    data.bend = given.bend ? unit_axis(*given.bend, "its bend") : facing();
    data.softening = share(given.softening, "its softening");
    return data;
  }

  template <typename Chain>
  ChainData chain(const Chain& given) {
    const Joint root = joint(given.root);
    ChainData data{.end = read_.emplace_back(joint(given.end)), .method = given.method};
    const bool has_tip = given.tip != Vec3();
    if (root != data.end || !has_tip) {
      require_above(root, data.end);
    }
    for (Joint link = has_tip ? data.end : parent_of(data.end); link >= root;
         link = parent_of(link)) {
      data.links.push_back({changed_.emplace_back(link)});
    }
    std::ranges::reverse(data.links);
    require(data.links.size() <= limits::chain_joints, "it turns more than " +
                                                           std::to_string(limits::chain_joints) +
                                                           " joints, which is the limit");
    require(given.iterations >= 0 && given.iterations <= limits::chain_iterations,
            "its iterations must be from 0 to " + std::to_string(limits::chain_iterations));
    require(given.method <= modifier::ChainIk::Method::ccd, "its method is not one that exists");
    data.tip = point_in(data.end, given.tip);
    data.iterations = given.iterations;
    data.tolerance = distance(given.tolerance, "its tolerance");
    data.target = point_input("target");
    return data;
  }

  LookAtData::Limit limit(const modifier::LookAt::Limit& given) {
    const q28::Number hard = angle(given.angle, "a limit's angle");
    return {hard - q28::times(hard, share(given.softening, "a limit's softening")), hard};
  }

  // Inputs.

  std::uint32_t input(Parameter parameter) {
    const auto first = static_cast<std::uint32_t>(library_.parameters.size());
    parameter.name = given_.name + '.' + parameter.name;
    require(add_parameters({&parameter, 1}, library_));
    for (std::uint32_t index = first; index < library_.parameters.size(); ++index) {
      library_.parameters[index].modifier =
          static_cast<std::uint32_t>(library_.modifiers.size() - 1);
    }
    return first;
  }

  std::uint32_t point_input(const char* name) {
    return input({.name = name, .type = ParameterType::vector3, .step = given_.step});
  }

  // Joints.

  Joint joint(const std::string& name) {
    const std::optional<std::size_t> found = library_.rig->find_joint(name);
    require(found.has_value(), "the rig has no joint named " + quote(name));
    return static_cast<Joint>(found.value_or(0));
  }

  Joint changed_joint(const std::string& name) { return changed_.emplace_back(joint(name)); }

  [[nodiscard]] const JointRecord& record_of(Joint own) const {
    return rig_.joints[static_cast<std::size_t>(own)];
  }

  [[nodiscard]] Joint parent_of(Joint own) const { return record_of(own).parent; }

  void require_above(Joint upper, Joint lower) {
    require(upper != lower, "it names joint " + quote(record_of(lower).name) + " twice");
    Joint above = parent_of(lower);
    while (above > upper) {
      above = parent_of(above);
    }
    require(above == upper, "joint " + quote(record_of(lower).name) + " must hang from " +
                                quote(record_of(upper).name));
  }

  /// A direction of the model, in a joint's space.
  [[nodiscard]] q28::Vector at_rest(Joint own, const q28::Vector& direction) const {
    const Joint parent = parent_of(own);
    const JointTransform& rest = library_.rest_joints[static_cast<std::size_t>(own)];
    return unit(rest.vector_in(parent != no_parent ? at_rest(parent, direction) : direction));
  }

  [[nodiscard]] q28::Vector rest_position(Joint own, q28::Vector position = {}) const {
    for (; own != no_parent; own = parent_of(own)) {
      position = library_.rest_joints[static_cast<std::size_t>(own)].point_out(position);
    }
    return position;
  }

  [[nodiscard]] q28::Number rest_distance(Joint from, Joint to, const q28::Vector& tip = {}) const {
    return polar(rest_position(to, tip) - rest_position(from)).length;
  }

  [[nodiscard]] q28::Vector facing() const { return {0, 0, rig_.bedrock ? -q28::one : q28::one}; }

  // Numbers.

  [[nodiscard]] q28::Vector point_in(Joint space, const Vec3& point) const {
    const int bits =
        rig_.position_bits + (space != no_parent ? record_of(space).scale_exponent : 0);
    return stored_vector(point, bits);
  }

  q28::Vector unit_axis(const Vec3& axis, const std::string& what) {
    require(axis != Vec3(), what + " has no length");
    return q28::unit(axis);
  }

  q28::Number distance(Fixed value, const std::string& what) {
    require(value >= 0, what + " is negative");
    return fixed_to_stored(value, rig_.position_bits);
  }

  q28::Number share(Fixed value, const std::string& what) {
    require(value >= 0 && value <= 1, what + " must be from 0 to 1");
    return q28::from_fixed(std::clamp<Fixed>(value, 0, 1));
  }

  q28::Number angle(Fixed value, const std::string& what) {
    require(value >= 0 && value <= pi, what + " must be from 0 to pi, which is 180 degrees");
    return value >= pi ? q28::half_turn : q28::from_fixed(std::max<Fixed>(value, 0));
  }

  void require(const Result<void>& step) { outcome_ = outcome_ ? step : outcome_; }
  void require(bool holds, const std::string& fault) {
    require(holds ? Result<void>() : fail(fault));
  }

  const Modifier& given_;
  LibraryData& library_;
  const RigData& rig_;
  Result<void> outcome_;
  std::vector<Joint> changed_;
  std::vector<Joint> read_;
};

Result<void> compile_modifier(const Modifier& modifier, LibraryData& library) {
  const RigData& rig = library.rig->data();
  if (modifier.name.empty() || rig.joints.empty()) {
    return fail(modifier.name.empty() ? "it has no name" : "the rig has no joints");
  }
  if (library.modifiers.size() == limits::modifiers) {
    return fail("there are " + std::to_string(limits::modifiers) +
                " before it, which is the limit");
  }
  while (library.rest_joints.size() < rig.joints.size()) {
    library.rest_joints.push_back(
        JointTransform::load(&rig.rest_pose[joint_slot(library.rest_joints.size(), 0)]));
  }
  return library.modifiers.add(modifier.name).and_then([&](LibraryModifier* added) {
    return ModifierCompiler(modifier, library).compile(*added);
  });
}

Result<void> add_locator(const Locator& locator, LibraryData& library) {
  const std::optional<std::size_t> joint = library.rig->find_joint(locator.joint);
  if (!joint || library.rig->find_joint(locator.name)) {
    return fail("locator " + quote(locator.name) + ": " +
                (joint ? "a joint has that name too"
                       : "the rig has no joint named " + quote(locator.joint)));
  }
  const Quat& turn = locator.offset.rotation;
  // This catches an axis and an angle given by mistake. One that is a little long is normalised.
  if (const Fixed square = dot(turn, turn); square == 0 || square > 4) {
    return fail("locator " + quote(locator.name) +
                ": its rotation must be a quaternion of length 1");
  }
  return library.locators.add(locator.name).map([&](LibraryLocator* added) {
    added->joint = *joint;
    added->offset = locator.offset;
  });
}

}  // namespace

Result<void> add_modifiers(std::span<const Modifier> modifiers, std::span<const Locator> locators,
                           LibraryData& library) {
  library.first_modifier_input = static_cast<std::uint32_t>(library.parameters.size());
  for (const Modifier& modifier : modifiers) {
    if (const Result<void> added = compile_modifier(modifier, library); !added) {
      return fail("modifier " + quote(modifier.name), added.error());
    }
  }
  for (std::size_t input = library.first_modifier_input; input < library.parameters.size();
       ++input) {
    library.initial_modifier_values.push_back(library.parameters[input].initial);
  }
  for (const JointRecord& joint : library.rig->data().joints) {
    library.joint_ids.push_back(hash_text(joint.name));
  }
  for (const Locator& locator : locators) {
    if (Result<void> added = add_locator(locator, library); !added) {
      return added;
    }
  }
  return {};
}

JointChannels modified_channels(const LibraryData& library, Joint joint) {
  using Channel = modifier::Override::Channel;
  JointChannels channels;
  for (const LibraryModifier& modifier : library.modifiers) {
    if (std::ranges::count(modifier.changed, joint) == 0) {
      continue;
    }
    Channel channel =
        std::holds_alternative<HideData>(modifier.kind) ? Channel::scale : Channel::rotation;
    if (const auto* feet = std::get_if<FeetData>(&modifier.kind);
        feet != nullptr && feet->hips == joint) {
      channel = Channel::position;
    } else if (const auto* given = std::get_if<OverrideData>(&modifier.kind)) {
      channel = given->channel;
    }
    channels.translation |= channel == Channel::position;
    channels.rotation |= channel == Channel::rotation;
    channels.scale |= channel == Channel::scale;
  }
  return channels;
}

}  // namespace tactus::detail
