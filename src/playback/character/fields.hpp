#pragma once

#include "playback/character/field_traits.hpp"
#include "playback/character/modifier_fields.hpp"

// Every field of a CharacterDefinition, once. A pack's section, a character file and that file's
// JSON Schema are archives that are walked through these. Packs depend on the order, so that never
// changes.
namespace tactus::detail {

void walk_fields(auto& archive, FadeCurve::Point& value) {
  archive.field({"x", is_required}, value.x);
  archive.field({"y", is_required}, value.y);
  archive.field({"slope_before"}, value.slope_before);
  archive.field({"slope_after"}, value.slope_after);
}

void walk_fields(auto& archive, FadeCurve& value) {
  archive.field({"easing"}, value.easing);
  archive.field({"end"}, value.end);
  archive.field({"points"}, value.points);
}

void walk_fields(auto& archive, Condition& value) {
  archive.field({"parameter", is_required}, value.parameter);
  archive.field({"test"}, value.test);
  archive.field({"value"}, value.value);
}

void walk_fields(auto& archive, Transition& value) {
  archive.field({"to", is_required}, value.to);
  archive.field({"conditions"}, value.conditions);
  archive.field({"blend", is_time}, value.blend);
  archive.field({"after", is_time}, value.after);
  archive.field({"when_played"}, value.when_played);
  archive.field({"priority"}, value.priority);
  archive.field({"at_end"}, value.at_end);
  archive.field({"only_by_travel"}, value.only_by_travel);
  archive.field({"is_inertial"}, value.is_inertial);
  archive.field({"entry"}, value.entry);
  archive.field({"curve"}, value.curve);
}

void walk_fields(auto& archive, StateMachine::State& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"node"}, value.node);
  archive.field({"transitions"}, value.transitions);
}

void walk_fields(auto& archive, StateMachine& value) {
  archive.field({"states", is_required}, value.states);
  archive.field({"from_any_state"}, value.from_any_state);
  archive.field({"blend", is_time}, value.blend);
  archive.field({"nesting"}, value.nesting);
}

void walk_fields(auto& archive, graph::Clip& value) {
  archive.field({"clip", is_required}, value.clip);
  archive.field({"loop"}, value.loop);
  archive.field({"rate"}, value.rate);
  archive.field({"offset", is_time}, value.offset);
  archive.field({"begin", is_time}, value.begin);
  archive.field({"end", is_time}, value.end);
}

void walk_fields(auto& archive, graph::Blend& value) {
  archive.field({"from", is_required}, value.from);
  archive.field({"to", is_required}, value.to);
  archive.field({"parameter"}, value.parameter);
  archive.field({"mask"}, value.mask);
  archive.field({"sync"}, value.sync);
}

void walk_fields(auto& archive, graph::Blend3& value) {
  archive.field({"low", is_required}, value.low);
  archive.field({"middle", is_required}, value.middle);
  archive.field({"high", is_required}, value.high);
  archive.field({"parameter", is_required}, value.parameter);
  archive.field({"sync"}, value.sync);
}

void walk_fields(auto& archive, graph::Add& value) {
  archive.field({"base", is_required}, value.base);
  archive.field({"added", is_required}, value.added);
  archive.field({"parameter"}, value.parameter);
  archive.field({"mask"}, value.mask);
  archive.field({"added_below"}, value.added_below);
  archive.field({"sync"}, value.sync);
}

void walk_fields(auto& archive, graph::Subtract& value) {
  archive.field({"base", is_required}, value.base);
  archive.field({"subtracted", is_required}, value.subtracted);
  archive.field({"parameter"}, value.parameter);
  archive.field({"mask"}, value.mask);
  archive.field({"sync"}, value.sync);
}

void walk_fields(auto& archive, graph::BlendSpace1D::Point& value) {
  archive.field({"input", is_required}, value.input);
  archive.field({"position", is_required}, value.position);
}

void walk_fields(auto& archive, graph::BlendSpace1D& value) {
  archive.field({"parameter", is_required}, value.parameter);
  archive.field({"points", is_required}, value.points);
  archive.field({"sync"}, value.sync);
  archive.field({"mode"}, value.mode);
}

void walk_fields(auto& archive, graph::BlendSpace2D::Point& value) {
  archive.field({"input", is_required}, value.input);
  archive.field({"position", is_required}, value.position);
}

void walk_fields(auto& archive, graph::BlendSpace2D& value) {
  archive.field({"parameter", is_required}, value.parameter);
  archive.field({"points", is_required}, value.points);
  archive.field({"sync"}, value.sync);
  archive.field({"mode"}, value.mode);
  archive.field({"triangles"}, value.triangles);
}

void walk_fields(auto& archive, graph::TimeScale& value) {
  archive.field({"input", is_required}, value.input);
  archive.field({"parameter", is_required}, value.parameter);
}

void walk_fields(auto& archive, graph::TimeSeek& value) {
  archive.field({"input", is_required}, value.input);
  archive.field({"moves_root"}, value.moves_root);
}

void walk_fields(auto& archive, graph::OneShot& value) {
  archive.field({"base", is_required}, value.base);
  archive.field({"shot", is_required}, value.shot);
  archive.field({"fade_in", is_time}, value.fade_in);
  archive.field({"fade_out", is_time}, value.fade_out);
  archive.field({"mask"}, value.mask);
  archive.field({"adds"}, value.adds);
  archive.field({"fade_in_curve"}, value.fade_in_curve);
  archive.field({"fade_out_curve"}, value.fade_out_curve);
  archive.field({"repeat_after", is_time}, value.repeat_after);
  archive.field({"repeat_jitter", is_time}, value.repeat_jitter);
}

void walk_fields(auto& archive, graph::Switch::Case& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"input", is_required}, value.input);
  archive.field({"advances"}, value.advances);
}

void walk_fields(auto& archive, graph::Switch& value) {
  archive.field({"cases", is_required}, value.cases);
  archive.field({"blend", is_time}, value.blend);
  archive.field({"curve"}, value.curve);
  archive.field({"is_inertial"}, value.is_inertial);
  archive.field({"entry"}, value.entry);
}

void walk_fields(auto& archive, graph::GodotAnimation& value) {
  archive.field({"clip"}, value.clip);
  archive.field({"clip_length"}, value.clip_length);
  archive.field({"timeline_length"}, value.timeline_length);
  archive.field({"loop"}, value.loop);
  archive.field({"start_offset"}, value.start_offset);
  archive.field({"stretches"}, value.stretches);
  archive.field({"plays_backwards"}, value.plays_backwards);
  archive.field({"advances_on_start"}, value.advances_on_start);
}

void walk_fields(auto& archive, graph::GodotOneShot& value) {
  walk_fields(archive, static_cast<graph::OneShot&>(value));
  archive.field({"keeps_base_running"}, value.keeps_base_running);
  archive.field({"breaks_loop"}, value.breaks_loop);
}

void walk_fields(auto& archive, graph::GodotTransition::Case& value) {
  walk_fields(archive, static_cast<graph::Switch::Case&>(value));
  archive.field({"restarts"}, value.restarts);
  archive.field({"breaks_loop"}, value.breaks_loop);
}

void walk_fields(auto& archive, graph::GodotTransition& value) {
  archive.field({"cases"}, value.cases);
  archive.field({"blend"}, value.blend);
  archive.field({"curve"}, value.curve);
  archive.field({"keeps_all_running"}, value.keeps_all_running);
  archive.field({"allows_self"}, value.allows_self);
  archive.field({"initial"}, value.initial);
  archive.field({"waits_for_request"}, value.waits_for_request);
}

void walk_fields(auto& archive, graph::GodotMachine::Edge& value) {
  archive.field({"to"}, value.to);
  archive.field({"advance"}, value.advance);
  archive.field({"mode"}, value.mode);
  archive.field({"conditions"}, value.conditions);
  archive.field({"priority"}, value.priority);
  archive.field({"blend"}, value.blend);
  archive.field({"curve"}, value.curve);
  archive.field({"restarts"}, value.restarts);
  archive.field({"breaks_loop"}, value.breaks_loop);
  archive.field({"use"}, value.use);
}

void walk_fields(auto& archive, graph::GodotMachine::State& value) {
  archive.field({"name"}, value.name);
  archive.field({"node"}, value.node);
  archive.field({"position"}, value.position);
  archive.field({"edges"}, value.edges);
}

void walk_fields(auto& archive, graph::GodotMachine& value) {
  archive.field({"states"}, value.states);
  archive.field({"type"}, value.type);
  archive.field({"allows_self"}, value.allows_self);
  archive.field({"resets_ends"}, value.resets_ends);
}

void walk_fields(auto& archive, Graph::Node& value) {
  archive.field({"name", is_required}, value.name);
  archive.alternative(value.kind);
}

void walk_fields(auto& archive, Graph::Marker& value) {
  archive.field({"clip", is_required}, value.clip);
  archive.field({"name", is_required}, value.name);
  archive.field({"time", is_required | is_time}, value.time);
}

void walk_fields(auto& archive, Graph::BaseValue& value) {
  archive.field({"property"}, value.property);
  archive.field({"numbers"}, value.numbers);
}

void walk_fields(auto& archive, Graph& value) {
  archive.field({"name"}, value.name);
  archive.field({"nodes", is_required}, value.nodes);
  archive.field({"root"}, value.root);
  archive.field({"markers"}, value.markers);
  archive.field({"rules", is_only_in_packs}, value.rules);
  archive.field({"is_root_motion_local", is_only_in_packs}, value.is_root_motion_local);
  archive.field({"blends_discrete_tracks", is_only_in_packs}, value.blends_discrete_tracks);
  archive.field({"base_values", is_only_in_packs}, value.base_values);
}

void walk_fields(auto& archive, ParameterRange& value) {
  archive.field({"low", is_required}, value.low);
  archive.field({"high", is_required}, value.high);
}

void walk_fields(auto& archive, Parameter& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"initial"}, value.initial);
  archive.field({"is_trigger"}, value.is_trigger);
  archive.field({"type"}, value.type);
  archive.field({"range"}, value.range);
  archive.field({"step"}, value.step);
  archive.field({"initial_vector"}, value.initial_vector);
}

void walk_fields(auto& archive, CharacterDefinition::Branch& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.field({"weight"}, value.weight);
}

void walk_fields(auto& archive, CharacterDefinition::Mask& value) {
  archive.field({"name", is_required}, value.name);
  archive.field({"branches", is_required}, value.branches);
  archive.field({"tracks"}, value.tracks);
}

void walk_fields(auto& archive, Sphere& value) {
  archive.field({"center"}, value.center);
  archive.field({"radius", is_required}, value.radius);
}

void walk_fields(auto& archive, Capsule& value) {
  archive.field({"from", is_required}, value.from);
  archive.field({"to", is_required}, value.to);
  archive.field({"radius", is_required}, value.radius);
}

void walk_fields(auto& archive, Box& value) {
  archive.field({"center"}, value.center);
  archive.field({"half_size", is_required}, value.half_size);
  archive.field({"rotation"}, value.rotation);
}

void walk_fields(auto& archive, HitShape& value) {
  archive.field({"joint", is_required}, value.joint);
  archive.alternative(value.shape);
}

void walk_fields(auto& archive, CharacterDefinition& value) {
  archive.field({"masks"}, value.masks);
  archive.field({"parameters"}, value.parameters);
  archive.field({"graphs"}, value.graphs);
  archive.field({"hit_shapes"}, value.hit_shapes);
  archive.field({"modifiers", is_from_version_2}, value.modifiers);
  archive.field({"locators", is_from_version_2}, value.locators);
}

}  // namespace tactus::detail
