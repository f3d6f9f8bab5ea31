#pragma once

#include "playback/character/field_traits.hpp"

// The part of fields.hpp for modifiers and locators.
namespace tactus::detail {

void walk_fields(auto& archive, modifier::Override& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"channel", is_required}, value.channel);
  archive.field({"adds"}, value.adds);
}

void walk_fields(auto& archive, modifier::Hide& value) {
  archive.field({"joint", is_required}, value.joint);
}

void walk_fields(auto& archive, modifier::LookAt::Limit& value) {
  archive.field({"angle", is_required | is_angle}, value.angle);
  archive.field({"softening"}, value.softening);
}

void walk_fields(auto& archive, modifier::LookAt::Link& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"share", is_required}, value.share);
}

void walk_fields(auto& archive, modifier::LookAt& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"spine"}, value.spine);
  archive.field({"forward"}, value.forward);
  archive.field({"up"}, value.up);
  archive.field({"left"}, value.left);
  archive.field({"right"}, value.right);
  archive.field({"upward"}, value.upward);
  archive.field({"downward"}, value.downward);
  archive.field({"from_rest"}, value.from_rest);
  archive.field({"takes_direction"}, value.takes_direction);
  archive.field({"origin"}, value.origin);
  archive.field({"origin_offset"}, value.origin_offset);
}

void walk_fields(auto& archive, modifier::Limb& value) {
  archive.field({"root", is_required}, value.root);
  archive.field({"middle", is_required}, value.middle);
  archive.field({"end", is_required}, value.end);
  archive.field({"bend"}, value.bend);
  archive.field({"softening"}, value.softening);
  archive.field({"tip"}, value.tip);
}

void walk_fields(auto& archive, modifier::TwoBoneIk& value) {
  walk_fields(archive, static_cast<modifier::Limb&>(value));
  archive.field({"has_pole"}, value.has_pole);
  archive.field({"sets_rotation"}, value.sets_rotation);
}

void walk_fields(auto& archive, modifier::Feet& value) {
  archive.field({"hips", is_required}, value.hips);
  archive.field({"legs", is_required}, value.legs);
  archive.field({"max_drop"}, value.max_drop);
}

void walk_fields(auto& archive, modifier::ChainIk::Limit& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"hinge"}, value.hinge);
  archive.field({"low", is_angle}, value.low);
  archive.field({"high", is_angle}, value.high);
  archive.field({"cone", is_angle}, value.cone);
}

void walk_fields(auto& archive, modifier::ChainIk& value) {
  archive.field({"root", is_required}, value.root);
  archive.field({"end", is_required}, value.end);
  archive.field({"tip"}, value.tip);
  archive.field({"method"}, value.method);
  archive.field({"limits"}, value.limits);
  archive.field({"iterations"}, value.iterations);
  archive.field({"tolerance"}, value.tolerance);
}

void walk_fields(auto& archive, modifier::GodotTwoBoneIk& value) {
  archive.field({"root"}, value.root);
  archive.field({"middle"}, value.middle);
  archive.field({"end"}, value.end);
  archive.field({"tip"}, value.tip);
  archive.field({"pole_direction"}, value.pole_direction);
  archive.field({"has_mutable_axes"}, value.has_mutable_axes);
}

void walk_fields(auto& archive, modifier::GodotChainIk::Joint& value) {
  archive.field({"hinge"}, value.hinge);
  archive.field({"cone"}, value.cone);
  archive.field({"cone_right"}, value.cone_right);
  archive.field({"cone_rotation"}, value.cone_rotation);
}

void walk_fields(auto& archive, modifier::GodotChainIk& value) {
  archive.field({"root"}, value.root);
  archive.field({"end"}, value.end);
  archive.field({"tip"}, value.tip);
  archive.field({"method"}, value.method);
  archive.field({"joints"}, value.joints);
  archive.field({"iterations"}, value.iterations);
  archive.field({"tolerance"}, value.tolerance);
  archive.field({"max_step"}, value.max_step);
  archive.field({"has_mutable_axes"}, value.has_mutable_axes);
}

void walk_fields(auto& archive, Modifier& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"weight"}, value.weight);
  archive.field({"fade", is_time}, value.fade);
  archive.field({"step"}, value.step);
  archive.field({"joins_previous", is_only_in_packs}, value.joins_previous);
  archive.alternative(value.kind);
}

void walk_fields(auto& archive, Locator& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"joint", is_required}, value.joint);
  archive.field({"position"}, value.offset.position);
  archive.field({"rotation"}, value.offset.rotation);
  archive.field({"scale"}, value.offset.scale);
}

}  // namespace tactus::detail
