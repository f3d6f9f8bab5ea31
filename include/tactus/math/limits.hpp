#pragma once

#include <cstddef>
#include <cstdint>

// Input beyond these is refused, so that no file can ask for unbounded time or memory.
namespace tactus::limits {

inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t name_bytes = 4096;
inline constexpr std::size_t joints = 16'384;
inline constexpr std::size_t joint_depth = 1024;
inline constexpr std::size_t morphs = 16'384;
inline constexpr std::size_t skins = 4096;
inline constexpr std::size_t clips = 16'384;
inline constexpr std::size_t frames_per_clip = std::size_t{1} << 20;
inline constexpr std::int64_t ticks_per_clip = std::int64_t{1} << 30;
inline constexpr int tick_rate = 10'000;

inline constexpr std::size_t tracks_per_clip = 4096;
inline constexpr std::size_t keys_per_track = std::size_t{1} << 20;

/// With sounds, and those of nested clips on every lap.
inline constexpr std::size_t events_per_clip = 65'536;
inline constexpr std::size_t events_per_bake = std::size_t{1} << 20;
inline constexpr std::size_t event_arguments = 64;

/// A clip and all that it nests at one moment.
inline constexpr std::size_t nested_clips = 64;

/// Frames times (joints + morph weights), which is what baking costs in time and memory.
inline constexpr std::size_t samples_per_clip = std::size_t{1} << 25;
inline constexpr std::size_t samples_per_bake = std::size_t{1} << 27;

/// The samples that subdividing may bring a bake to: a free amount, and more for those on keys.
inline constexpr std::size_t free_samples = std::size_t{1} << 22;
inline constexpr std::size_t samples_per_key_sample = 256;

/// In either direction.
inline constexpr std::int64_t tick = std::int64_t{1} << 45;

/// For a rate, a speed and their product, in either direction.
inline constexpr int rate = 1024;

/// For the ends of a parameter that is an angle, in either direction.
inline constexpr int angle_range = 1 << 20;

inline constexpr std::size_t entities = std::size_t{1} << 24;
inline constexpr std::size_t controllers_per_entity = 64;
inline constexpr std::size_t controller_names = 65'536;

/// For each of a controller's queue, set-nexts and captures, and an entity's deferred commands.
inline constexpr std::size_t list_in_state = 1024;

/// For one graph. Each use of a clip counts as a node, and a machine's states include its groups'.
inline constexpr std::size_t graph_nodes = 4096;
inline constexpr std::size_t graph_depth = 64;
inline constexpr std::size_t graph_states = 1024;
inline constexpr std::size_t graph_transitions = 16'384;
inline constexpr std::size_t graph_markers = 4096;
inline constexpr std::size_t blend_points = 64;

/// For the points of a blend space, in either direction.
inline constexpr int blend_position = 1 << 20;

/// A clip's weight in a graph is clamped to this, in either direction.
inline constexpr int graph_weight = 16;

inline constexpr std::size_t modifiers = 256;
inline constexpr std::size_t legs = 8;
inline constexpr std::size_t chain_joints = 64;
inline constexpr int chain_iterations = 256;

/// Bringing a loaded entity up to the present: its controllers and events, in each tick that
/// changes it.
inline constexpr std::size_t catch_up_work = std::size_t{1} << 18;

inline constexpr std::size_t molang_bytes = 65'536;
inline constexpr std::size_t molang_depth = 256;
inline constexpr std::size_t molang_expressions = std::size_t{1} << 20;
inline constexpr std::size_t molang_variables = 4096;

/// The items of a list, and the other entities that an expression can read.
inline constexpr std::size_t molang_list = 32;
inline constexpr std::int64_t molang_laps = 1024;

/// For all the loops of one evaluation, one pose, or one entity's tick.
inline constexpr std::int64_t molang_steps = std::int64_t{1} << 20;

/// In a source::Model: the largest float, which leaves a double room for a product of a few.
inline constexpr double largest_number = 0x1.fffffep127;

inline constexpr std::size_t json_depth = 256;
inline constexpr std::size_t json_values = std::size_t{1} << 24;

/// The numbers that a model file may unpack to: a free amount, more for its size, and a ceiling.
inline constexpr std::size_t numbers_for_any_file = std::size_t{1} << 23;
inline constexpr std::size_t numbers_per_file_byte = 16;
inline constexpr std::size_t numbers_per_file = std::size_t{1} << 28;

}  // namespace tactus::limits
